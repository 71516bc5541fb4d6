package io.lutra.cli.programs;

import java.util.List;

/** The commands that write and measure P4 programs. */
public final class ProgramCommands {
  public static final List<Class<?>> ALL = List.of(P4Command.class, CalibrateCommand.class);

  private ProgramCommands() {}
}
