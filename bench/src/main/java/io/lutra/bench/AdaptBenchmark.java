package io.lutra.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.demo.QuickConfig;
import io.lutra.local.LocalStack;
import io.lutra.local.Scratch;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Layouts;
import io.lutra.replay.CapturedTraffic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/**
 * Starts the job from a model that never saw one attack class, replays that class's training
 * captures with their labels, and scores whatever is live on every switch a minute later.
 */
final class AdaptBenchmark implements Benchmark {
  private static final int SWITCHES = 3;
  private static final double RATE = 3_000;
  private static final long ALLOWED_MILLIS = 60_000;

  /**
   * @param firstSeconds from the first label until a new version was on every switch
   * @param lastSeconds the same, for the version that was scored
   */
  record Trial(
      String className,
      double firstSeconds,
      double lastSeconds,
      double recall,
      Map<String, Double> f1Before,
      Map<String, Double> f1After) {
    @Override
    public String toString() {
      return String.format(
              Locale.ROOT,
              "%s: first live after %.1f s, last after %.1f s; recall %.3f; F1 ",
              className,
              firstSeconds,
              lastSeconds,
              recall)
          + f1After.keySet().stream()
              .map(
                  name ->
                      String.format(
                          Locale.ROOT,
                          "%s %.3f to %.3f",
                          name,
                          f1Before.get(name),
                          f1After.get(name)))
              .collect(Collectors.joining(", "));
    }
  }

  @Override
  public Result run(Path data) throws Exception {
    List<Trial> trials = new ArrayList<>();
    for (String className :
        Iterables.skip(Manifest.read(data.resolve("packets/train.csv")).classes(), 1)) {
      trials.add(trial(data, className));
    }
    double slowest = trials.stream().mapToDouble(Trial::firstSeconds).max().orElseThrow();
    String note =
        "under the demo's timers; the baseline is the target\n  "
            + trials.stream().map(Trial::toString).collect(Collectors.joining("\n  "));
    return Result.ofTimes(
        "adapt", "s to a new model on every switch", slowest, ALLOWED_MILLIS / 1e3, note);
  }

  static Trial trial(Path data, String className) throws Exception {
    Manifest all = Manifest.read(data.resolve("packets/train.csv"));
    var captures =
        all.captures().stream()
            .collect(
                Collectors.partitioningBy(
                    c -> c.label().equals(className) || c.frameLabels().containsValue(className)));
    List<String> older = all.classes().stream().filter(name -> !name.equals(className)).toList();
    try (var scratch = new Scratch()) {
      Path models = scratch.resolve("models");
      Catalogue before =
          TrainedFolder.write(
              models,
              new Manifest(captures.getOrDefault(false, List.of()), older)
                  .dataset(Layouts.DEFAULT.counters()));
      try (var stack =
          new LocalStack(
              Layouts.DEFAULT,
              SWITCHES,
              (broker, store, specs) ->
                  startingFrom(models, QuickConfig.of(broker, store, specs)))) {
        NavigableMap<Long, Double> liveAfter =
            replay(stack, captures.getOrDefault(true, List.of()));
        Catalogue after = stack.store().load(liveAfter.lastKey());
        Manifest test = Manifest.read(data.resolve("packets/test.csv"));
        return new Trial(
            className,
            liveAfter.size() > 1 ? Iterables.get(liveAfter.values(), 1) : Double.POSITIVE_INFINITY,
            liveAfter.lastEntry().getValue(),
            scores(after, test, Confusion::recall).getOrDefault(className, 0.0),
            scores(before, test, Confusion::f1),
            scores(after, test, Confusion::f1));
      }
    }
  }

  private static ObjectNode startingFrom(Path models, ObjectNode settings) {
    settings.withObject("/models").put("initial", models.toString());
    return settings;
  }

  /** When each version was first on every switch. */
  private static NavigableMap<Long, Double> replay(
      LocalStack stack, List<Manifest.Capture> captures) throws Exception {
    while (stack.fleet().versions().contains(0L)) {
      Thread.sleep(100);
    }
    List<CapturedTraffic.Share> shares = CapturedTraffic.deal(captures, SWITCHES);
    long start = System.currentTimeMillis();
    for (int i = 0; i < SWITCHES; i++) {
      stack.lanes().get(i).setRate(RATE);
      stack.lanes().get(i).play(Iterables.cycle(shares.get(i).traffic()), true);
    }
    var liveAfter = new TreeMap<Long, Double>();
    for (long elapsed = 0; elapsed < ALLOWED_MILLIS; elapsed = System.currentTimeMillis() - start) {
      liveAfter.putIfAbsent(Collections.min(stack.fleet().versions()), elapsed / 1e3);
      Thread.sleep(100);
    }
    return liveAfter;
  }

  private static Map<String, Double> scores(
      Catalogue catalogue, Manifest test, BiFunction<Confusion, Integer, Double> measure) {
    List<String> classes = new ArrayList<>(catalogue.classes());
    test.classes().stream()
        .filter(name -> !catalogue.classes().contains(name))
        .forEach(classes::add);
    Dataset rows = new Manifest(test.captures(), classes).dataset(catalogue.layout().counters());
    Confusion confusion = rows.confusion(catalogue.defaultEntry().model());
    Map<String, Double> scores = new TreeMap<>();
    classes.forEach(name -> scores.put(name, measure.apply(confusion, classes.indexOf(name))));
    return scores;
  }
}
