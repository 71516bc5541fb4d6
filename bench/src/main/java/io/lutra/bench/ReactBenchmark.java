package io.lutra.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.data.Manifest;
import io.lutra.local.LocalStack;
import io.lutra.local.Scratch;
import io.lutra.local.SoftwareFleet;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.Live;
import io.lutra.replay.Lane;
import io.lutra.replay.MadeUpTraffic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SplittableRandom;

/** How soon a step in a switch's rate changes its installed plan, under the default timers. */
final class ReactBenchmark implements Benchmark {
  private static final int SWITCHES = 20;
  private static final int STEPS_EACH = 6;
  private static final long STEP_GAP_MILLIS = 8_000;
  private static final long STEADY_MILLIS = 30_000;
  private static final double LOW_RATE = 1_000;
  private static final double HIGH_RATE = 3_000;
  private static final double NOISE = 0.15;
  private static final double TARGET_SECONDS = 3;

  /** At this cost, the budget binds at both rates. */
  private static final double SECONDS_PER_PACKET = 0.002;

  private static final class Watched {
    final SoftwareSwitch device;
    final Lane lane;
    Optional<Live> live;
    long stepAtMillis;
    long steppedAtMillis;
    int steps;

    Watched(SoftwareSwitch device, Lane lane) {
      this.device = device;
      this.lane = lane;
      this.live = SoftwareFleet.live(device);
    }

    boolean flipped() {
      Optional<Live> before = live;
      live = SoftwareFleet.live(device);
      return !live.equals(before);
    }
  }

  private final SplittableRandom random = new SplittableRandom(1);

  @Override
  public Result run(Path data) throws Exception {
    try (var scratch = new Scratch()) {
      Path models = scratch.resolve("models");
      TrainedFolder.write(
          models,
          Manifest.read(data.resolve("packets/train.csv")).dataset(Layouts.DEFAULT.counters()));
      try (var stack =
          new LocalStack(
              Layouts.DEFAULT,
              SWITCHES,
              (broker, store, specs) ->
                  withCosts(LocalStack.plainSettings(broker, store, specs), models))) {
        List<Watched> fleet = new ArrayList<>();
        for (SoftwareSwitch device : stack.fleet().switches().values()) {
          Lane lane = stack.lanes().get(fleet.size());
          lane.setRate(LOW_RATE);
          lane.play(List.of(new MadeUpTraffic(fleet.size())), false);
          fleet.add(new Watched(device, lane));
        }
        while (stack.fleet().versions().contains(0L)) {
          Thread.sleep(100);
        }
        Thread.sleep(2 * STEP_GAP_MILLIS);
        List<Double> seconds = steps(fleet);
        Thread.sleep(STEP_GAP_MILLIS);
        String note =
            String.format(
                Locale.ROOT,
                "%d steps between %.0f and %.0f packets/s on %d software switches: median %.2f s, slowest %.2f s."
                    + " %d writes in %d s of steady traffic with %.0f%% noise. The baseline is the target",
                seconds.size(),
                LOW_RATE,
                HIGH_RATE,
                SWITCHES,
                seconds.get(seconds.size() / 2),
                seconds.get(seconds.size() - 1),
                writesUnderNoise(fleet),
                STEADY_MILLIS / 1_000,
                100 * NOISE);
        return Result.ofTimes(
            "react",
            "s at the 99th percentile",
            seconds.get((int) Math.ceil(0.99 * seconds.size()) - 1),
            TARGET_SECONDS,
            note);
      }
    }
  }

  private static ObjectNode withCosts(ObjectNode settings, Path models) {
    settings.withObject("/models").put("initial", models.toString());
    settings
        .withArray("switches")
        .forEach(
            spec ->
                ((ObjectNode) spec)
                    .putObject("costs")
                    .put(Layouts.DEFAULT.defaultModel(), SECONDS_PER_PACKET));
    return settings;
  }

  /** The sorted delays. A step that changed nothing before the next counts as the whole gap. */
  private List<Double> steps(List<Watched> fleet) throws InterruptedException {
    List<Double> seconds = new ArrayList<>();
    fleet.forEach(
        one -> one.stepAtMillis = System.currentTimeMillis() + random.nextLong(STEP_GAP_MILLIS));
    while (seconds.size() < SWITCHES * STEPS_EACH) {
      long now = System.currentTimeMillis();
      for (Watched one : fleet) {
        if ((one.flipped() || now >= one.stepAtMillis) && one.steppedAtMillis != 0) {
          seconds.add((now - one.steppedAtMillis) / 1e3);
          one.steppedAtMillis = 0;
        }
        if (now >= one.stepAtMillis && one.steps < STEPS_EACH) {
          one.lane.setRate(one.steps++ % 2 == 0 ? HIGH_RATE : LOW_RATE);
          one.steppedAtMillis = now;
          one.stepAtMillis = now + STEP_GAP_MILLIS + random.nextLong(1_000);
        }
      }
      Thread.sleep(5);
    }
    Collections.sort(seconds);
    return seconds;
  }

  private long writesUnderNoise(List<Watched> fleet) throws InterruptedException {
    fleet.forEach(Watched::flipped);
    long writes = 0;
    for (long end = System.currentTimeMillis() + STEADY_MILLIS;
        System.currentTimeMillis() < end; ) {
      fleet.forEach(one -> one.lane.setRate(LOW_RATE * (1 + random.nextDouble(-NOISE, NOISE))));
      Thread.sleep(250);
      writes += fleet.stream().filter(Watched::flipped).count();
    }
    return writes;
  }
}
