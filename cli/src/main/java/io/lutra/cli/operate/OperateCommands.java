package io.lutra.cli.operate;

import java.util.List;

/** The commands that run and steer the job. */
public final class OperateCommands {
  public static final List<Class<?>> ALL = List.of();

  private OperateCommands() {}
}
