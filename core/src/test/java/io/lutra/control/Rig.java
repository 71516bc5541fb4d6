package io.lutra.control;

import io.lutra.allocation.AllocationSettings;
import io.lutra.data.Dataset;
import io.lutra.feature.Feature;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.labels.Packets;
import io.lutra.learning.LearningSettings;
import io.lutra.learning.Trainer;
import io.lutra.learning.TrainingSample;
import io.lutra.model.Cascade;
import io.lutra.model.Catalogue;
import io.lutra.model.Lut;
import io.lutra.rollout.RolloutSettings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A controller with three obedient switches and a clock. A packet's port, 0 to 7, is all it shows.
 */
final class Rig implements Outputs {
  static final List<String> SWITCHES = List.of("s1", "s2", "s3");

  final MemoryStore store = new MemoryStore();
  final List<Event> events = new ArrayList<>();
  final List<Alert> alerts = new ArrayList<>();
  final Map<String, SwitchGoal> goals = new HashMap<>();

  /** Every version that each switch has held, in order. */
  final Map<String, List<Long>> held = new TreeMap<>();

  /** The label of a packet by its port, or null for no such traffic. */
  IntFunction<String> labels = port -> null;

  Trainer trainer = (data, layout, live, limit, seed) -> majority(data);
  Executor training = Runnable::run;
  Optional<Catalogue> initial = Optional.empty();
  String mode = "auto";
  Controller controller;
  long nowMillis = 1_000_000;
  private final Random random = new Random(1);

  Rig() {
    SWITCHES.forEach(name -> held.put(name, new ArrayList<>(List.of(0L))));
  }

  private static Catalogue majority(Dataset data) {
    double[][] votes = new double[8][data.classes().size()];
    data.rows()
        .forEach(
            row -> votes[row.values()[Feature.DST_PORT.ordinal()]][row.label()] += row.weight());
    int[] verdicts = new int[8];
    for (int port = 0; port < 8; port++) {
      for (int id = 0; id < data.classes().size(); id++) {
        verdicts[port] = votes[port][id] > votes[port][verdicts[port]] ? id : verdicts[port];
      }
    }
    return PortModels.catalogue(data.classes(), verdicts);
  }

  Rig start() {
    return start(Controller.State.startingFrom(TrainingSample.State.EMPTY));
  }

  /** Starts a new controller, as after a crash, with the same store and switches. */
  Rig start(Controller.State state) {
    var settings =
        new ControlSettings(
            SWITCHES.stream()
                .map(name -> SwitchSpec.of(name, "127.0.0.1:9559", SWITCHES.indexOf(name)))
                .toList(),
            Policy.DEFAULT,
            AllocationSettings.DEFAULT,
            Yaml.parse(
                "{minGap: 2s, every: 20s, sample: {rowsPerClass: 1000, minRowsPerClass: 50, holdOutBlock: 100ms}, drift: {rows: 100}}",
                LearningSettings.class),
            Yaml.parse(
                "{mode: %s, canaryFor: 2s, canaryTimeout: 10s, watchFor: 3s, minEvidence: 100, keepVersions: 2}"
                    .formatted(mode),
                RolloutSettings.class),
            Duration.ofSeconds(1));
    goals.clear();
    var workers =
        new Controller.Workers(
            (data, layout, live, limit, seed) -> trainer.train(data, layout, live, limit, seed),
            task -> training.execute(task),
            store,
            Runnable::run);
    controller =
        new Controller(
            settings,
            PortModels.LAYOUT,
            initial,
            Json.read(Json.bytes(state), Controller.State.class),
            workers,
            this);
    return this;
  }

  void run(int seconds) {
    for (int step = 0; step < 10 * seconds; step++) {
      step();
    }
  }

  void runUntil(BooleanSupplier condition) {
    for (int step = 0; !condition.getAsBoolean(); step++) {
      if (step == 1_000) {
        throw new AssertionError("not within 100 s; the events were " + events);
      }
      step();
    }
  }

  void step() {
    nowMillis += 100;
    for (String name : SWITCHES) {
      for (int packet = 0; packet < 24; packet++) {
        String label = labels.apply(packet % 8);
        if (label != null) {
          controller.observe(
              Packets.tcp(
                      name,
                      nowMillis,
                      10 * (packet % 8) + random.nextInt(4),
                      1_024 + random.nextInt(60_000),
                      packet % 8)
                  .labelled(label));
        }
      }
    }
    controller.advance(nowMillis);
    List.copyOf(goals.values()).forEach(this::obey);
  }

  private void obey(SwitchGoal goal) {
    String name = goal.spec().name();
    var state = SwitchStatus.State.OBSERVED;
    Shares shares = Shares.NONE;
    if (goal instanceof SwitchGoal.Serve serve) {
      if (serve.version() > version(name)) {
        held.get(name).add(serve.version());
      }
      state =
          serve.version() == version(name) ? SwitchStatus.State.IN_SYNC : SwitchStatus.State.AHEAD;
      shares = serve.shares();
    }
    controller.observe(
        new SwitchStatus(
            name, nowMillis, state, version(name), shares, PortModels.LAYOUT.names(), ""));
  }

  long version(String name) {
    List<Long> versions = held.computeIfAbsent(name, added -> new ArrayList<>(List.of(0L)));
    return versions.get(versions.size() - 1);
  }

  List<Long> versions() {
    return SWITCHES.stream().map(this::version).toList();
  }

  /** What a switch now says of each port. */
  List<String> verdicts(String name) {
    Catalogue live = store.catalogues.get(version(name));
    Lut table = ((Cascade) live.defaultEntry().model()).tables().get(0);
    return IntStream.range(0, 8).mapToObj(port -> live.classes().get(table.output(port))).toList();
  }

  /** Gives an order, and returns its acknowledgement. */
  Event order(Order order) {
    Command command = Json.read(Json.bytes(Command.of(order, nowMillis)), Command.class);
    controller.command(command, nowMillis);
    step();
    return events.stream()
        .filter(event -> command.id().equals(event.details().get("id")))
        .findFirst()
        .orElseThrow();
  }

  List<Event> events(Event.Type type) {
    return events.stream().filter(event -> event.type() == type).toList();
  }

  @Override
  public void goal(SwitchGoal goal) {
    goals.put(goal.spec().name(), goal);
  }

  @Override
  public void event(Event event) {
    Json.bytes(event.details());
    events.add(event);
  }

  @Override
  public void alert(Alert alert) {
    alerts.add(alert);
  }
}
