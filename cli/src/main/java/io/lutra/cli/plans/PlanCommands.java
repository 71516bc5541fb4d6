package io.lutra.cli.plans;

import java.util.List;

/** The commands that solve allocations. */
public final class PlanCommands {
  public static final List<Class<?>> ALL = List.of();

  private PlanCommands() {}
}
