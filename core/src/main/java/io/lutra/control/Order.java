package io.lutra.control;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.labels.Label;
import io.lutra.packet.Prefix;
import java.util.Optional;

/** What an operator can tell a running job. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Order.AddSwitch.class, name = "add-switch"),
  @JsonSubTypes.Type(value = Order.RemoveSwitch.class, name = "remove-switch"),
  @JsonSubTypes.Type(value = Order.SetAction.class, name = "set-action"),
  @JsonSubTypes.Type(value = Order.Allow.class, name = "allow"),
  @JsonSubTypes.Type(value = Order.Dropping.class, name = "dropping"),
  @JsonSubTypes.Type(value = Order.TakeOver.class, name = "take-over"),
  @JsonSubTypes.Type(value = Order.Status.class, name = "status"),
  @JsonSubTypes.Type(value = Order.Retrain.class, name = "retrain"),
  @JsonSubTypes.Type(value = Order.Deploy.class, name = "deploy"),
  @JsonSubTypes.Type(value = Order.Approve.class, name = "approve"),
  @JsonSubTypes.Type(value = Order.Rollback.class, name = "rollback"),
  @JsonSubTypes.Type(value = Order.Pin.class, name = "pin"),
  @JsonSubTypes.Type(value = Order.Unpin.class, name = "unpin")
})
public sealed interface Order {
  /** An order that overrides the configuration file, and stands until another undoes it. */
  sealed interface Standing extends Order {}

  /** Adds a switch, or replaces the one of that name. */
  record AddSwitch(SwitchSpec spec) implements Standing {
    public AddSwitch {
      requireNonNull(spec);
    }
  }

  record RemoveSwitch(String name) implements Standing {
    public RemoveSwitch {
      SwitchSpec.checkName(name);
    }
  }

  record SetAction(String className, Policy.Action action) implements Standing {
    public SetAction {
      className = Label.canonicalClass(className);
      requireNonNull(action);
    }
  }

  /** Puts a prefix on the allow-list, or takes it off. */
  record Allow(Prefix prefix, Boolean allowed) implements Standing {
    public Allow {
      requireNonNull(prefix);
      requireNonNull(allowed);
    }
  }

  /** Turns all dropping off, or lets the policy drop again. */
  record Dropping(Boolean enabled) implements Standing {
    public Dropping {
      requireNonNull(enabled);
    }
  }

  /** Displaces any other controller from one switch, or from all. */
  record TakeOver(Optional<String> name) implements Order {}

  record Status() implements Order {}

  record Retrain() implements Order {}

  /** Sends a catalogue file's content to the canary without the gate. */
  record Deploy(byte[] catalogue) implements Order {
    public Deploy {
      requireNonNull(catalogue);
    }
  }

  record Approve(Optional<Long> version) implements Order {}

  record Rollback(Optional<Long> version) implements Order {}

  record Pin(Optional<Long> version) implements Order {}

  record Unpin() implements Order {}
}
