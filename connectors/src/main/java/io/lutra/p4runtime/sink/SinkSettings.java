package io.lutra.p4runtime.sink;

import static io.lutra.input.BadInputException.require;

import io.lutra.input.Doc;
import io.lutra.input.Yaml;
import io.lutra.p4runtime.client.CallLimits;
import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** How Lutra talks to switches. */
public record SinkSettings(
    @Doc(value = "The most updates in one Write; at most 10,000.", orElse = "1000") int batchSize,
    @Doc(value = "The most Writes that await one switch's reply.", orElse = "4")
        int batchesInFlight,
    @Doc(value = "The deadline of arbitration and of a small Read.", orElse = "10s")
        Duration timeout,
    @Doc(value = "The deadline of a batch, a table's Read or a program load.", orElse = "1m")
        Duration bulkTimeout,
    @Doc(value = "How often each switch is read, to notice a restart.", orElse = "1s")
        Duration pollInterval,
    @Doc(value = "How often all of a switch's entries are read and repaired.", orElse = "5m")
        Duration auditInterval,
    @Doc(value = "How often a status that has not changed is reported.", orElse = "5s")
        Duration statusInterval,
    @Doc(value = "The wait after a first failure. It doubles with each.", orElse = "250ms")
        Duration minBackoff,
    @Doc(value = "The longest wait between tries.", orElse = "5s") Duration maxBackoff,
    @Doc(value = "How often a change that the switch rejects is tried.", orElse = "5")
        int maxAttempts,
    @Doc(value = "How long packets get to leave a bank before it is written.", orElse = "100ms")
        Duration drainTime,
    @Doc(value = "How long an operator's take-over stays good, if unused.", orElse = "5m")
        Duration takeOverValidity)
    implements Serializable {

  public static final SinkSettings DEFAULT = Yaml.parse("{}", SinkSettings.class);

  public SinkSettings {
    require(batchSize >= 1 && batchSize <= 10_000, "batchSize must be from 1 to 10000");
    require(batchesInFlight >= 1 && batchesInFlight <= 64, "batchesInFlight must be from 1 to 64");
    require(maxAttempts >= 1, "maxAttempts must be at least 1");
    require(
        Stream.of(
                timeout,
                bulkTimeout,
                pollInterval,
                auditInterval,
                statusInterval,
                minBackoff,
                takeOverValidity)
            .allMatch(duration -> duration.toMillis() > 0),
        "only drainTime may be zero");
    require(maxBackoff.compareTo(minBackoff) >= 0, "maxBackoff must be at least minBackoff");
  }

  public CallLimits limits() {
    return new CallLimits(batchSize, batchesInFlight, timeout, bulkTimeout);
  }

  /** The wait after this many failures in a row, varied so that a fleet does not retry in step. */
  Duration backoff(int failures) {
    long millis = minBackoff.toMillis() << Math.min(failures - 1, 20);
    long longest = Math.min(millis, maxBackoff.toMillis());
    return Duration.ofMillis(ThreadLocalRandom.current().nextLong(longest / 2, longest + 1));
  }
}
