package io.lutra.control;

import static io.lutra.input.BadInputException.require;

import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Suggestions;
import io.lutra.learning.Learner;
import io.lutra.model.CatalogueFormat;
import io.lutra.rollout.Rollout;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Carries out operators' commands, and acknowledges each with an event. */
final class CommandDesk {
  /** Older commands are history that a new job reads, and only their standing orders count. */
  private static final Duration MAX_AGE = Duration.ofMinutes(5);

  private final ControlSettings settings;
  private final Fleet fleet;
  private final Learner learner;
  private final Rollout rollout;
  private final Supplier<JobView> view;
  private final Consumer<Event> events;
  private Overrides overrides;
  private Policy policy;

  CommandDesk(
      ControlSettings settings,
      Overrides overrides,
      Fleet fleet,
      Learner learner,
      Rollout rollout,
      Supplier<JobView> view,
      Consumer<Event> events) {
    this.settings = settings;
    this.fleet = fleet;
    this.learner = learner;
    this.rollout = rollout;
    this.view = view;
    this.events = events;
    this.overrides = overrides;
    this.policy = overrides.policy(settings.policy());
    fleet.manage(overrides.switches(settings.switches()));
  }

  Overrides overrides() {
    return overrides;
  }

  Policy policy() {
    return policy;
  }

  void take(Command command, long nowMillis) {
    boolean fresh = nowMillis - command.timeMillis() <= MAX_AGE.toMillis();
    Consumer<Optional<String>> reply =
        refusal -> {
          if (fresh) {
            acknowledge(command, refusal);
          }
        };
    try {
      if (command.order() instanceof Order.Standing standing) {
        stand(standing);
        reply.accept(Optional.empty());
      } else if (fresh) {
        carryOut(command, reply);
      }
    } catch (BadInputException e) {
      reply.accept(Optional.of(String.valueOf(e.getMessage())));
    }
  }

  private void stand(Order.Standing order) {
    if (order instanceof Order.RemoveSwitch remove) {
      named(remove.name());
    }
    Overrides next = overrides.with(order);
    Map<String, SwitchSpec> switches = next.switches(settings.switches());
    Fleet.requireDistinct(switches.values());
    // Checked with dropping on, so that turning it back on can never be refused.
    next.with(new Order.Dropping(true)).policy(settings.policy());
    overrides = next;
    policy = next.policy(settings.policy());
    fleet.manage(switches);
  }

  private void carryOut(Command command, Consumer<Optional<String>> reply) {
    Order order = command.order();
    if (order instanceof Order.Deploy deploy) {
      rollout.deploy(CatalogueFormat.decode(deploy.catalogue()), command.id(), reply);
    } else if (order instanceof Order.Approve approve) {
      rollout.approve(approve.version(), command.id(), reply);
    } else if (order instanceof Order.Rollback rollback) {
      rollout.rollBack(rollback.version(), command.id(), reply);
    } else if (order instanceof Order.Pin pin) {
      rollout.pin(pin.version(), command.id(), reply);
    } else if (order instanceof Order.Unpin) {
      rollout.unpin(command.id(), reply);
    } else {
      if (order instanceof Order.TakeOver takeOver) {
        takeOver
            .name()
            .map(name -> List.of(named(name)))
            .orElse(List.copyOf(fleet.switches()))
            .forEach(managed -> managed.takeOver(command.timeMillis()));
      } else if (order instanceof Order.Retrain) {
        require(
            !rollout.state().pinned(),
            "version %d is pinned; unpin it first",
            rollout.state().stable());
        learner.retrainSoon();
      }
      reply.accept(Optional.empty());
    }
  }

  private ManagedSwitch named(String name) {
    List<String> names = fleet.switches().stream().map(managed -> managed.spec.name()).toList();
    require(
        names.contains(name),
        "there is no switch '%s'; %s",
        name,
        Suggestions.forName(name, names));
    return fleet.find(name).orElseThrow();
  }

  private void acknowledge(Command command, Optional<String> refusal) {
    Order order = command.order();
    Map<String, ?> details =
        order instanceof Order.Status
            ? Map.of("id", command.id(), "status", view.get())
            : Map.of(
                "id",
                command.id(),
                "order",
                order.getClass().getSimpleName(),
                "arguments",
                order instanceof Order.Deploy ? Map.of() : order);
    events.accept(
        new Event(
            refusal.isEmpty() ? Event.Type.COMMAND_DONE : Event.Type.COMMAND_REFUSED,
            refusal.orElse("done"),
            details));
  }
}
