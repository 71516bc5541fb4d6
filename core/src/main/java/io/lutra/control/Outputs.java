package io.lutra.control;

import io.lutra.fleet.SwitchGoal;

/** Where the controller's decisions go. It calls these only from within its own methods. */
public interface Outputs {
  void goal(SwitchGoal goal);

  void event(Event event);

  void alert(Alert alert);
}
