package io.lutra.control;

import static io.lutra.input.BadInputException.require;

import java.util.UUID;

/**
 * A message on the control topic.
 *
 * @param id repeated in the event that acknowledges it
 */
public record Command(String id, long timeMillis, Order order) {
  public Command {
    require(
        id != null && !id.isEmpty() && id.length() <= 64,
        "a command needs an id of up to 64 characters");
    require(timeMillis > 0, "a command needs timeMillis");
    require(order != null, "a command needs an order");
  }

  public static Command of(Order order, long nowMillis) {
    return new Command(UUID.randomUUID().toString(), nowMillis, order);
  }
}
