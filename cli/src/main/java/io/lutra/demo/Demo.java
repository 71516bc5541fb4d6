package io.lutra.demo;

import com.google.common.collect.Iterables;
import io.lutra.control.Event;
import io.lutra.control.Order;
import io.lutra.data.Manifest;
import io.lutra.model.Scores;
import io.lutra.replay.CapturedTraffic;
import io.lutra.replay.CapturedTraffic.Share;
import io.lutra.replay.MadeUpTraffic;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The whole loop on one machine: what is replayed when, and what came of it. */
public final class Demo {
  private static final double MIN_USUAL_RATE = 3_000;
  private static final double MAX_USUAL_RATE = 30_000;
  private static final double BURST = 2.5;

  /** The replay is cut in this many acts, and every other one has a burst on one switch. */
  private static final int ACTS = 12;

  /** Enough for a retrain on a slow and busy machine. It is used up only if something is wrong. */
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final Duration LAST_LOOK = Duration.ofSeconds(3);

  /**
   * @param plansInstalled changes of plan, as read back from the switches
   * @param modelsInstalled versions, as read back from the switches
   * @param macroF1 of the switches' verdicts on the scored captures, or else since the last swap
   */
  public record Summary(
      boolean madeUpTraffic,
      long packetsReplayed,
      long packetsInspected,
      int plansInstalled,
      int modelsInstalled,
      int retrains,
      int rollbacks,
      long packetsScored,
      double macroF1,
      double falseAlarmRate) {}

  private final List<Share> captures;
  private final List<Share> scored;
  private final Duration act;
  private final double usualRate;

  /**
   * @param duration of the replay that the job learns from
   */
  public Demo(Optional<Manifest> captures, Optional<Manifest> scoreOn, Duration duration) {
    this.captures =
        captures
            .map(data -> CapturedTraffic.deal(data.captures(), Stage.SWITCHES))
            .orElse(List.of());
    this.scored =
        scoreOn
            .map(data -> CapturedTraffic.deal(data.captures(), Stage.SWITCHES))
            .orElse(List.of());
    this.act = duration.dividedBy(ACTS);
    // Every capture should have been seen within the first third of the time.
    double rate = longest(this.captures) / (duration.toMillis() / 3e3);
    this.usualRate = Math.min(MAX_USUAL_RATE, Math.max(MIN_USUAL_RATE, rate));
  }

  private static long longest(List<Share> shares) {
    return shares.stream().mapToLong(Share::frames).max().orElse(0);
  }

  public Summary run(PrintWriter display, boolean terminal) throws Exception {
    try (var stage = new Stage(new Board(display, terminal, Stage.LAYOUT), usualRate)) {
      stage.awaitSwitches();
      if (captures.isEmpty()) {
        playMadeUpTraffic(stage);
      } else {
        playCaptures(stage);
      }
      holdBestModel(stage);
      if (scored.isEmpty()) {
        stage.runFor(LAST_LOOK);
      } else {
        score(stage);
      }
      stage.lanes().forEach(lane -> lane.play(List.of(), false));
      Scores scores = stage.scores.confusion().scores();
      stage.board.say("stopping");
      return new Summary(
          captures.isEmpty(),
          stage.packetsReplayed(),
          stage.scores.inspected(),
          stage.progress.plansInstalled(),
          stage.progress.modelsInstalled(),
          stage.progress.count(Event.Type.RETRAIN_STARTED),
          stage.progress.count(Event.Type.ROLLED_BACK),
          Math.round(stage.scores.confusion().total()),
          scores.macroF1(),
          scores.falseAlarmRate());
    }
  }

  private void playMadeUpTraffic(Stage stage) throws IOException {
    stage.board.say("replaying MADE-UP traffic with its labels: an office, and a port scan");
    List<MadeUpTraffic> traffic =
        IntStream.range(0, Stage.SWITCHES).mapToObj(MadeUpTraffic::new).toList();
    for (int lane = 0; lane < Stage.SWITCHES; lane++) {
      traffic.get(lane).setAttacks(0.08, 0);
      stage.lanes().get(lane).play(List.of(traffic.get(lane)), true);
    }
    playActs(stage, 0, ACTS / 2 - 1);
    stage.runUntil(() -> stage.progress.modelsInstalled() > 0, PATIENCE);
    stage.board.say("a SYN flood begins, which no model has seen");
    traffic.forEach(lane -> lane.setAttacks(0.08, 0.2));
    playActs(stage, ACTS / 2 - 1, ACTS - 1);
  }

  private void playCaptures(Stage stage) throws IOException {
    stage.board.say("replaying the captures with their labels, again and again");
    for (int lane = 0; lane < Stage.SWITCHES; lane++) {
      stage.lanes().get(lane).play(Iterables.cycle(captures.get(lane).traffic()), true);
    }
    playActs(stage, 0, ACTS * 2 / 3);
    setRates(stage, -1);
    stage.runUntil(
        () ->
            IntStream.range(0, Stage.SWITCHES)
                .allMatch(lane -> stage.lanes().get(lane).sent() >= captures.get(lane).frames()),
        PATIENCE.plus(timeToPlay(captures)));
    stage.runUntil(() -> !stage.progress.learning(), PATIENCE);
    int attempts = attempts(stage);
    stage.order(new Order.Retrain());
    playActs(stage, 1, 2);
    stage.runUntil(() -> attempts(stage) > attempts, PATIENCE);
  }

  private static int attempts(Stage stage) {
    return stage.progress.count(Event.Type.RETRAIN_STARTED)
        + stage.progress.count(Event.Type.RETRAIN_SKIPPED);
  }

  private void playActs(Stage stage, int first, int end) throws IOException {
    for (int number = first; number < end; number++) {
      setRates(stage, number % 2 == 1 ? number / 2 % Stage.SWITCHES : -1);
      stage.runFor(act);
    }
  }

  private void setRates(Stage stage, int burstingLane) {
    for (int lane = 0; lane < Stage.SWITCHES; lane++) {
      stage.lanes().get(lane).setRate(usualRate * (lane == burstingLane ? BURST : 1));
    }
  }

  /** Lets a rollout finish and pins its result, so that what is scored is one model. */
  private void holdBestModel(Stage stage) throws IOException {
    setRates(stage, -1);
    stage.runUntil(() -> !stage.progress.learning(), PATIENCE);
    if (stage.progress.count(Event.Type.PROMOTED) > 0) {
      stage.order(new Order.Pin(Optional.empty()));
      stage.runUntil(
          () ->
              stage.progress.count(Event.Type.PINNED) > 0 && stage.progress.allInspectEverything(),
          Duration.ofSeconds(10));
    }
  }

  private void score(Stage stage) throws IOException {
    stage.board.say("replaying the captures to score on, without their labels");
    stage.lanes().forEach(lane -> lane.play(List.of(), false));
    stage.scores.startScoring();
    for (int lane = 0; lane < Stage.SWITCHES; lane++) {
      stage.lanes().get(lane).play(scored.get(lane).traffic(), false);
    }
    if (!stage.runUntil(stage::replayFinished, PATIENCE.plus(timeToPlay(scored)))) {
      throw new IOException("the replay of the captures to score on did not finish");
    }
  }

  private Duration timeToPlay(List<Share> shares) {
    return Duration.ofSeconds((long) (longest(shares) / usualRate));
  }
}
