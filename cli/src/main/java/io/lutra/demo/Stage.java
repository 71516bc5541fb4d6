package io.lutra.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Closer;
import io.lutra.allocation.CostEstimates;
import io.lutra.allocation.Member;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.control.Command;
import io.lutra.control.Order;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.local.LocalBroker;
import io.lutra.local.LocalFlink;
import io.lutra.local.LocalJob;
import io.lutra.local.Scratch;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.Envelopes;
import io.lutra.messages.EventMessage;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.replay.Lane;
import io.lutra.store.FileModelStore;
import io.lutra.training.NeuralTrainer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** All that a demo runs on: a broker, the job on Flink, and three software switches. */
final class Stage implements AutoCloseable {
  static final int SWITCHES = 3;
  static final Layout LAYOUT = Layouts.DEFAULT;

  /** The budget lets the default model inspect this many times the usual rate. */
  private static final double CAPACITY = 1.7;

  private static final Duration START_PATIENCE = Duration.ofSeconds(90);

  final Board board;
  final Progress progress = new Progress();
  final Scoreboard scores;
  private final Closer closer = Closer.create();
  private final SoftwareFleet fleet;
  private final TopicReader events;

  Stage(Board board, double usualRate) throws Exception {
    this.board = board;
    try {
      var scratch = new Scratch();
      closer.register(scratch::close);
      board.say("starting Kafka");
      var unused = CompletableFuture.runAsync(NeuralTrainer::warmUp);
      var broker = LocalBroker.start(scratch.resolve("kafka"));
      closer.register(broker::close);
      var switches = SoftwareFleet.startSwitches(LAYOUT, SWITCHES);
      List<SwitchSpec> specs =
          switches.keySet().stream().map(name -> switches.get(name).spec(name)).toList();
      ObjectNode settings = QuickConfig.of(broker.address(), scratch.resolve("models"), specs);
      double cost =
          CostEstimates.secondsPerPacket(
              LAYOUT.shape(LAYOUT.defaultModel()), new Member(specs.get(0), List.of()));
      settings
          .withArray("switches")
          .forEach(
              spec ->
                  ((ObjectNode) spec).put("timeBudget", Math.min(1, CAPACITY * usualRate * cost)));
      JobConfig config = Json.convert(settings, JobConfig.class);

      board.say(
          "starting Flink and "
              + SWITCHES
              + " software switches, with no model and a time budget that bursts exceed");
      LocalFlink job = LocalJob.start(Setup.of(config));
      closer.register(job::close);
      events = new TopicReader(config.kafka(), Topic.EVENTS);
      closer.register(events::close);
      scores = new Scoreboard(new FileModelStore(config.models().store()));
      fleet = new SoftwareFleet(switches, config.kafka(), scores);
      closer.register(fleet::close);
      // The job goes first, or it would report the switches as lost.
      closer.register(job::close);
      if (!runUntil(() -> progress.switchesInSync() == SWITCHES, START_PATIENCE)) {
        throw new IOException("the job did not reach the switches");
      }
    } catch (Exception e) {
      closer.close();
      throw e;
    }
  }

  List<Lane> lanes() {
    return fleet.replayer().lanes();
  }

  boolean replayFinished() {
    return fleet.replayer().finished();
  }

  long packetsReplayed() {
    return fleet.replayer().sent();
  }

  void order(Order order) {
    fleet
        .publisher()
        .send(Topic.CONTROL, "", Envelopes.write(Command.of(order, System.currentTimeMillis())));
  }

  void runFor(Duration duration) throws IOException {
    runUntil(() -> false, duration);
  }

  /** Keeps the board live until the condition holds, and says whether it did in time. */
  boolean runUntil(BooleanSupplier condition, Duration patience) throws IOException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() >= deadline) {
        return false;
      }
      for (var record : events.poll(Duration.ofMillis(100))) {
        EventMessage event = Envelopes.read(record.value(), EventMessage.class);
        progress.add(event);
        board.show(event);
      }
      if (!replayFinished()) {
        board.refresh(fleet.switches().keySet(), scores);
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
