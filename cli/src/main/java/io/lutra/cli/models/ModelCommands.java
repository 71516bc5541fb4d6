package io.lutra.cli.models;

import java.util.List;

/** The commands that train, score and explain models. */
public final class ModelCommands {
  public static final List<Class<?>> ALL = List.of();

  private ModelCommands() {}
}
