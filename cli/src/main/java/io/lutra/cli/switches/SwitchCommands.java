package io.lutra.cli.switches;

import java.util.List;

/** The commands that speak P4Runtime to a switch. */
public final class SwitchCommands {
  public static final List<Class<?>> ALL = List.of(PushCommand.class, SwitchCommand.class);

  private SwitchCommands() {}
}
