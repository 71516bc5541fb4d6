package io.lutra.allocation;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.Doc;
import io.lutra.input.Yaml;
import java.time.Duration;

/** How the job shares each switch's time among its models. */
public record AllocationSettings(
    @Doc(value = "The least mean balanced accuracy over the inspected packets.", orElse = "0.9")
        double minAccuracy,
    @Doc(value = "A switch is planned again when its rate moves by this fraction.", orElse = "0.2")
        double tolerance,
    @Doc(
            value = "Plans fit this fraction more traffic. Keep it at least `tolerance`.",
            orElse = "0.2")
        double headroom,
    @Doc(
            value = "The least fraction of its packets that a switch inspects, budget allowing.",
            orElse = "0.05")
        double minShare,
    @Doc(
            value = "How long a fall in rate waits if it is slight or follows a change.",
            orElse = "3s")
        Duration holdTime,
    @Doc(value = "A switch with no rate for this long is flagged as silent.", orElse = "30s")
        Duration silentAfter,
    @Doc(value = "No plan is made from a window that ended longer ago than this.", orElse = "15s")
        Duration staleAfter,
    @Doc(value = "The solver stops improving a plan after this long.", orElse = "500ms")
        Duration solverTimeLimit) {

  public static final AllocationSettings DEFAULT = Yaml.parse("{}", AllocationSettings.class);

  public AllocationSettings {
    require(minAccuracy >= 0 && minAccuracy <= 1, "minAccuracy must be from 0 to 1");
    require(tolerance >= 0 && tolerance < 1, "tolerance must be at least 0 and below 1");
    require(headroom >= 0 && headroom <= 10, "headroom must be from 0 to 10");
    require(minShare >= 0 && minShare <= 1, "minShare must be from 0 to 1");
    require(staleAfter.toMillis() > 0, "staleAfter must be above 0");
    require(silentAfter.toMillis() > 0, "silentAfter must be above 0");
  }

  public AllocationSettings withMinAccuracy(double floor) {
    return new AllocationSettings(
        floor, tolerance, headroom, minShare, holdTime, silentAfter, staleAfter, solverTimeLimit);
  }
}
