package io.lutra.fleet;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** What the job wants of one switch. A goal is whole, so only the latest for a switch matters. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(value = SwitchGoal.Observe.class, name = "observe"),
  @JsonSubTypes.Type(value = SwitchGoal.Serve.class, name = "serve"),
  @JsonSubTypes.Type(value = SwitchGoal.Release.class, name = "release")
})
public sealed interface SwitchGoal {
  SwitchSpec spec();

  /** Report the switch's status, without bidding for it or writing to it. */
  record Observe(SwitchSpec spec) implements SwitchGoal {}

  /**
   * Hold the switch at this state. A switch that is already at a higher version is left alone.
   *
   * @param version the catalogue in the model store, or 0 to forward and mirror with no model
   * @param takeOverMillis when an operator last said to displace any other controller, or 0. Each
   *     new value is good for one bid.
   */
  record Serve(SwitchSpec spec, long version, Shares shares, Policy policy, long takeOverMillis)
      implements SwitchGoal {}

  /** Disconnect and forget the switch, which goes on with what it holds. */
  record Release(SwitchSpec spec) implements SwitchGoal {}
}
