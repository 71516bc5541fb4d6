package io.lutra.targets;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Measures a switch's time for a packet: it gives all packets to one model, and divides the time
 * that passes by the packets that the switch counts.
 *
 * @param serve makes the switch follow some shares
 * @param packets the switch's count of all packets
 * @param clockNanos the switch's CPU time; or real time, if it is offered more than it can take
 */
public record Calibration(Consumer<Shares> serve, LongSupplier packets, LongSupplier clockNanos) {
  /** Models take turns, and each gets its median, so that a disturbance spoils none. */
  public static final int ROUNDS = 5;

  private static final int FEWEST_PACKETS = 10;

  /** Seconds for a packet, as {@link SwitchSpec#costs} wants them. */
  public Map<String, Double> costs(List<String> models, Duration perModel)
      throws InterruptedException {
    var names = new ArrayList<>(models);
    names.add(0, SwitchSpec.UNINSPECTED);
    ListMultimap<String, Double> samples = LinkedListMultimap.create();
    for (int round = 0; round < ROUNDS; round++) {
      for (String name : names) {
        serve.accept(name.equals(SwitchSpec.UNINSPECTED) ? Shares.NONE : Shares.allTo(name));
        samples.put(name, secondsPerPacket(perModel.dividedBy(ROUNDS)));
      }
    }
    var costs = new LinkedHashMap<String, Double>();
    names.forEach(name -> costs.put(name, Quantiles.median().compute(samples.get(name))));
    return costs;
  }

  private double secondsPerPacket(Duration window) throws InterruptedException {
    long packetsBefore = packets.getAsLong();
    long nanosBefore = clockNanos.getAsLong();
    Thread.sleep(window.toMillis());
    long count = packets.getAsLong() - packetsBefore;
    long nanos = clockNanos.getAsLong() - nanosBefore;
    require(
        count >= FEWEST_PACKETS,
        "the switch counted %d packets in %d ms; send it traffic while calibrating, give"
            + " --bmv2-packets, or lengthen --duration",
        count,
        window.toMillis());
    require(nanos > 0, "the process used no CPU time on %d packets; is it the switch?", count);
    return nanos / 1e9 / count;
  }
}
