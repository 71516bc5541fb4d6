package io.lutra.local;

import com.google.common.net.HostAndPort;
import io.lutra.dataplane.Outcome;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Publisher;
import io.lutra.model.Layout;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Pipeline;
import io.lutra.replay.Lane;
import io.lutra.replay.Replayer;
import io.lutra.replay.SwitchOutlet;
import io.lutra.tap.Tap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Software switches in this process, each with a tap to Kafka and a lane that can feed it. */
public final class SoftwareFleet implements AutoCloseable {
  /** Sees each verdict, on the replay's thread. */
  @FunctionalInterface
  public interface Verdicts {
    void seen(String switchName, Outcome outcome, String label);
  }

  private final Map<String, SoftwareSwitch> switches;
  private final Publisher publisher;
  private final Tap tap;
  private final Replayer replayer;

  public SoftwareFleet(Map<String, SoftwareSwitch> switches, KafkaSettings kafka, Verdicts verdicts)
      throws IOException {
    this.switches = switches;
    publisher = new Publisher(kafka);
    tap = new Tap(publisher, Tap.DEFAULT_BUFFER_BYTES);
    List<Lane> lanes = new ArrayList<>();
    switches.forEach(
        (name, device) ->
            lanes.add(
                new Lane(
                    new SwitchOutlet(
                        name, device, tap, (outcome, label) -> verdicts.seen(name, outcome, label)),
                    publisher)));
    replayer = new Replayer(lanes);
  }

  /** Switches s1, s2 and so on, on free ports. */
  public static Map<String, SoftwareSwitch> startSwitches(Layout layout, int count) {
    Map<String, SoftwareSwitch> switches = new LinkedHashMap<>();
    IntStream.rangeClosed(1, count)
        .forEach(id -> switches.put("s" + id, SoftwareSwitch.start(layout, id)));
    return switches;
  }

  /** Switches at the addresses that a job expects, which must be on this machine's loopback. */
  public static Map<String, SoftwareSwitch> startSwitches(Layout layout, List<SwitchSpec> specs) {
    Map<String, SoftwareSwitch> switches = new LinkedHashMap<>();
    for (SwitchSpec spec : specs) {
      HostAndPort address = HostAndPort.fromString(spec.address());
      BadInputException.require(
          List.of("127.0.0.1", "localhost").contains(address.getHost()),
          "%s is at %s, but a software switch is started on 127.0.0.1 only",
          spec.name(),
          spec.address());
      switches.put(
          spec.name(),
          SoftwareSwitch.builder(Pipeline.of(layout))
              .deviceId(spec.deviceId())
              .listenOn("127.0.0.1", address.getPort())
              .start());
    }
    return switches;
  }

  public Map<String, SoftwareSwitch> switches() {
    return switches;
  }

  /** The catalogue version that each switch serves, or 0. */
  public List<Long> versions() {
    return switches.values().stream()
        .map(device -> live(device).map(Live::version).orElse(0L))
        .toList();
  }

  /** The entry whose every change is a swap of model or plan. */
  public static Optional<Live> live(SoftwareSwitch device) {
    return device.dataPlane().read(Live.TABLE).stream().findFirst().map(Live::from);
  }

  public Replayer replayer() {
    return replayer;
  }

  public Publisher publisher() {
    return publisher;
  }

  @Override
  public void close() {
    replayer.close();
    tap.close();
    publisher.close();
    switches.values().forEach(SoftwareSwitch::close);
  }
}
