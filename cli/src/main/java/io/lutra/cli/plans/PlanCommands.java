package io.lutra.cli.plans;

import java.util.List;

/** The commands that solve allocations. */
public final class PlanCommands {
  public static final List<Class<?>> ALL =
      List.of(PlanCommand.class, ReproducePlansCommand.class, ComparePlansCommand.class);

  private PlanCommands() {}
}
