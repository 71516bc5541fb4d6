package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.lutra.dataplane.Frames;
import io.lutra.feature.Feature;
import io.lutra.feature.Report;
import io.lutra.fleet.Shares;
import io.lutra.model.Cascade;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.pipeline.RandomModels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Swaps models and plans on real BMv2 while frames flow without a pause. */
class Bmv2SwapTest {
  private static final Layout LAYOUT = RandomModels.TINY;
  private static final int SWAPS = 200;

  /** More than are ever in flight, so once they are through, none still reads the retired bank. */
  private static final int FRAMES_BETWEEN_CHANGES = 64;

  private final List<Catalogue> catalogues = new ArrayList<>();
  private final List<List<Classifier>> classifiers = new ArrayList<>();
  private final TreeSet<Long> versionsSeen = new TreeSet<>();
  private final AtomicLong passed = new AtomicLong();

  @Test
  void noFrameIsLostAndEveryVerdictIsOneVersions(@TempDir Path folder) throws Exception {
    for (long seed = 0; catalogues.size() <= SWAPS + 1; seed++) {
      Catalogue next = RandomModels.catalogue(LAYOUT, seed);
      if (catalogues.isEmpty() || commonest(next) != commonest(Iterables.getLast(catalogues))) {
        catalogues.add(next);
        classifiers.add(
            next.entries().stream().map(e -> e.model().classifier(Feature.COLUMNS)).toList());
      }
    }
    try (var testbed = new Testbed(LAYOUT, folder)) {
      serve(testbed, 1, 0);
      var changes = CompletableFuture.runAsync(() -> change(testbed));
      List<byte[]> frames = Frames.awkward(1000, 3);
      try {
        testbed.wires.pass(
            () ->
                Stream.iterate(0, i -> !changes.isDone(), i -> (i + 1) % frames.size())
                    .map(frames::get)
                    .iterator(),
            this::check);
      } finally {
        changes.cancel(true);
      }
      changes.join();

      assertThat(versionsSeen).hasSize(SWAPS + 1);
      assertThat(testbed.counters().packets()).isEqualTo(passed.get());
      System.out.println(passed + " frames over " + versionsSeen.size() + " versions");
    }
  }

  private void change(Testbed testbed) {
    for (int version = 1; version <= SWAPS + 1; version++) {
      for (int plan = 0; plan <= version % 2; plan++) {
        serve(testbed, version, plan);
        long enough = passed.get() + FRAMES_BETWEEN_CHANGES;
        TestJob.patiently().until(() -> passed.get() >= enough);
      }
    }
  }

  private void serve(Testbed testbed, int version, int plan) {
    List<String> models = modelsOf(version);
    Shares shares = Testbed.evenly(plan == 0 ? models : models.subList(1, models.size()));
    testbed.serve(version, catalogues.get(version), shares, Wires.mirrorAll(""));
  }

  /** Each version leaves out another model, so a plan that outlives its catalogue shows. */
  private static List<String> modelsOf(int version) {
    var models = new ArrayList<>(LAYOUT.names());
    models.remove(version % models.size());
    return models;
  }

  private void check(Wires.Passage passage) {
    Report report = passage.report();
    int version = (int) report.version;
    versionsSeen.add(report.version);
    assertThat(report.version).as("versions never go back").isEqualTo(versionsSeen.last());
    assertThat(passage.forwarded()).isEqualTo(passage.sent());
    assertThat(report.model).as("no plan leaves a frame uninspected").isPositive();
    assertThat(modelsOf(version)).contains(LAYOUT.names().get(report.model - 1));
    assertThat(report.verdict)
        .isEqualTo(classifiers.get(version).get(report.model - 1).classify(report.features));
    passed.incrementAndGet();
  }

  private static int commonest(Catalogue catalogue) {
    List<Lut> tables = ((Cascade) catalogue.defaultEntry().model()).tables();
    return Iterables.getLast(tables).preloaded();
  }
}
