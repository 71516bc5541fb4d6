package io.lutra.cli.operate;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.config.ConfigFile;
import io.lutra.control.Order;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.packet.Prefix;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The orders that change the fleet and its policy. */
final class FleetOrders {
  private FleetOrders() {}

  @Command(name = "switches", description = "Add a switch to the running job, or remove one.")
  static final class Switches extends OrderCommand {
    enum Change {
      ADD,
      REMOVE
    }

    @Parameters(index = "0", paramLabel = "add|remove")
    private Change change;

    @Parameters(
        index = "1",
        paramLabel = "FILE|NAME",
        description =
            "To add, a YAML file with the keys of one item of `switches`. To remove, the name.")
    private String subject;

    @Override
    Order order() {
      if (change == Change.REMOVE) {
        return new Order.RemoveSwitch(subject);
      }
      Path file = Path.of(subject);
      JsonNode settings = ConfigFile.resolveSwitch(Yaml.read(file, JsonNode.class), file);
      try {
        return new Order.AddSwitch(Json.convert(settings, SwitchSpec.class));
      } catch (BadInputException e) {
        throw e.in(file);
      }
    }
  }

  @Command(
      name = "take-over",
      description = "Let the job displace another controller, such as `lutra push`.")
  static final class TakeOver extends OrderCommand {
    @Parameters(arity = "0..1", paramLabel = "SWITCH", description = "With none, every switch.")
    private @Nullable String name;

    @Override
    Order order() {
      return new Order.TakeOver(Optional.ofNullable(name));
    }
  }

  @Command(name = "policy", description = "Set what switches do with one attack class.")
  static final class SetPolicy extends OrderCommand {
    @Parameters(index = "0", paramLabel = "CLASS")
    private String className;

    @Parameters(index = "1", paramLabel = "forward|mark|drop")
    private Policy.Action action;

    @Override
    Order order() {
      return new Order.SetAction(className, action);
    }
  }

  @Command(name = "allow", description = "Never drop or mark packets from a host or prefix.")
  static final class Allow extends OrderCommand {
    @Parameters(paramLabel = "PREFIX")
    private String prefix;

    @Option(names = "--remove", description = "Take it off the allow-list instead.")
    private boolean remove;

    @Override
    Order order() {
      return new Order.Allow(Prefix.parse(prefix), !remove);
    }
  }

  @Command(name = "resume-dropping", description = "Undo stop-dropping.")
  static final class ResumeDropping extends OrderCommand {
    @Override
    Order order() {
      return new Order.Dropping(true);
    }
  }
}
