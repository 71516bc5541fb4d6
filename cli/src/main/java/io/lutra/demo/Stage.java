package io.lutra.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.allocation.CostEstimates;
import io.lutra.allocation.Member;
import io.lutra.control.Command;
import io.lutra.control.Order;
import io.lutra.fleet.SwitchSpec;
import io.lutra.kafka.Topic;
import io.lutra.local.LocalStack;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.Envelopes;
import io.lutra.messages.EventMessage;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.replay.Lane;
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
  final Scoreboard scores = new Scoreboard();
  private final LocalStack stack;
  private final SoftwareFleet fleet;

  Stage(Board board, double usualRate) throws Exception {
    this.board = board;
    board.say("starting Kafka, Flink and " + SWITCHES + " software switches, with no model");
    var unused = CompletableFuture.runAsync(NeuralTrainer::warmUp);
    stack =
        new LocalStack(
            LAYOUT,
            SWITCHES,
            (broker, store, specs) ->
                withBudgets(QuickConfig.of(broker, store, specs), specs.get(0), usualRate),
            scores::naming);
    fleet = stack.fleet();
  }

  /**
   * A software switch is far faster than the replay, so its budget is cut until bursts exceed it.
   */
  private static ObjectNode withBudgets(ObjectNode settings, SwitchSpec example, double usualRate) {
    double cost =
        CostEstimates.secondsPerPacket(
            LAYOUT.shape(LAYOUT.defaultModel()), new Member(example, List.of()));
    double budget = Math.min(1, CAPACITY * usualRate * cost);
    settings.withArray("switches").forEach(spec -> ((ObjectNode) spec).put("timeBudget", budget));
    return settings;
  }

  void awaitSwitches() throws IOException {
    if (!runUntil(() -> progress.switchesInSync() == SWITCHES, START_PATIENCE)) {
      throw new IOException("the job did not reach the switches");
    }
  }

  List<Lane> lanes() {
    return stack.lanes();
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
      for (EventMessage event : stack.pollEvents()) {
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
    stack.close();
  }
}
