package io.lutra.bench;

import com.google.common.math.Quantiles;
import io.lutra.cli.CommandFailure;
import io.lutra.data.Manifest;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchStatus;
import io.lutra.local.Scratch;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.sink.FleetKeeper;
import io.lutra.p4runtime.sink.SinkSettings;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * The default model into an empty bank, from the moment that the sink is handed the goal until it
 * reports the model live. That includes making the entries, reading them back, and the flip.
 */
final class UpdateBenchmark implements Benchmark {
  private static final SinkSettings SETTINGS = SinkSettings.DEFAULT;
  private static final int RUNS = 21;

  private record Install(long entries, double millis) {}

  @Override
  public Result run(Path data) throws Exception {
    try (var scratch = new Scratch()) {
      Manifest captures = Manifest.read(data.resolve("packets/train.csv"));
      Catalogue catalogue =
          TrainedFolder.write(
              scratch.resolve("models"), captures.dataset(Layouts.DEFAULT.counters()));
      PaperUpdate.Timing baseline = PaperUpdate.measure(scratch.resolve("paper"));
      List<Install> installs = new ArrayList<>();
      try (var target = UpdateTarget.start(catalogue.layout(), scratch.resolve("lutra"))) {
        for (int run = 0; run < RUNS; run++) {
          empty(target);
          installs.add(install(target, catalogue));
        }
      }
      return Result.ofTimes(
          "update",
          "ms",
          Quantiles.median().compute(installs.stream().map(Install::millis).toList()),
          baseline.millis(),
          String.format(
              Locale.ROOT,
              "on %s; %,d entries, the median of %d installs, of which the first took %.0f ms;"
                  + " the baseline writes %,d",
              UpdateTarget.hasBmv2() ? "real BMv2" : "the software switch, since BMv2 is absent",
              installs.get(0).entries(),
              RUNS,
              installs.get(0).millis(),
              baseline.entries()));
    }
  }

  private static void empty(UpdateTarget target) {
    try (var link = new BlockingConnection(target.spec(), SETTINGS.limits())) {
      Primary primary = link.run(open -> Candidate.forCommand().bid(open, false, lost -> {}));
      link.run(open -> primary.load(target.program()));
      link.run(open -> primary.resign());
    }
  }

  /**
   * A new sink each time, which has nothing cached. It first serves no model, as a new job does.
   */
  private static Install install(UpdateTarget target, Catalogue catalogue)
      throws InterruptedException {
    BlockingQueue<SwitchStatus> statuses = new LinkedBlockingQueue<>();
    Layout layout = catalogue.layout();
    try (var keeper =
        new FleetKeeper(
            SETTINGS, "bench", layout, version -> catalogue, statuses::add, Clock.systemUTC())) {
      keeper.want(new SwitchGoal.Serve(target.spec(), 0, Shares.NONE, Policy.DEFAULT, 0));
      awaitLive(statuses, 0);
      Thread.sleep(SETTINGS.drainTime().toMillis());
      long before = keeper.tally().entriesWritten();

      long start = System.nanoTime();
      keeper.want(
          new SwitchGoal.Serve(
              target.spec(), 1, Shares.allTo(layout.defaultModel()), Policy.DEFAULT, 0));
      awaitLive(statuses, 1);
      double millis = (System.nanoTime() - start) / 1e6;
      return new Install(keeper.tally().entriesWritten() - before, millis);
    }
  }

  private static void awaitLive(BlockingQueue<SwitchStatus> statuses, long version)
      throws InterruptedException {
    SwitchStatus status;
    do {
      status = statuses.take();
      if (status.state() != SwitchStatus.State.IN_SYNC) {
        throw new CommandFailure("the switch is " + status.state() + ": " + status.detail());
      }
    } while (status.version() != version);
  }
}
