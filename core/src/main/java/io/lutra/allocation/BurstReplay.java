package io.lutra.allocation;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.data.LabelledData;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import io.lutra.model.Catalogue;
import io.lutra.model.Classifier;
import io.lutra.model.Confusion;
import io.lutra.rates.Origin;
import io.lutra.rates.RateWindows;
import io.lutra.rates.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Deals labelled packets to simulated switches in made-up bursts, under the real {@link Planner}. A
 * switch that has spent a step's time lets the rest of that step's packets pass uninspected.
 */
public final class BurstReplay {
  private static final int STEP_MILLIS = 250;
  private static final Duration WINDOW = Duration.ofSeconds(1);
  private static final double MEAN_QUIET_SECONDS = 20;
  private static final double MEAN_BURST_SECONDS = 10;
  private static final double NOISE = 0.05;
  private static final double MIN_COST = 1e-9;

  /** At most this many packets of a step are drawn, each standing for an equal part of it. */
  private static final int DRAWS_PER_STEP = 500;

  /**
   * @param costs as in {@link SwitchSpec#costs}
   */
  public record Traffic(int switches, Duration duration, Map<String, Double> costs, long seed) {
    public Traffic {
      require(switches >= 1 && switches <= 1_024, "a replay has from 1 to 1,024 switches");
      require(
          duration.toSeconds() >= 1 && duration.toSeconds() * switches <= 100_000,
          "a replay lasts at least 1 s, and at most 100,000 s over all its switches");
    }
  }

  /**
   * @param inspected the fraction of all packets
   * @param balancedAccuracy of the verdicts on the inspected packets
   * @param overBudget the fraction of all packets that a plan wanted inspected, with no time left
   */
  public record Outcome(
      String name, double inspected, double balancedAccuracy, double overBudget, int planChanges) {}

  private final Catalogue catalogue;
  private final Traffic traffic;
  private final List<SwitchSpec> specs;
  private final List<String> classes;
  private final double[] weightUpTo;
  private final int[] labels;

  /** By the catalogue's entry, then by row. */
  private final int[][] verdicts;

  private final double[] secondsPerPacket;
  private final double uninspectedSeconds;

  public BurstReplay(Catalogue catalogue, LabelledData data, Traffic traffic) {
    traffic
        .costs()
        .forEach(
            (name, seconds) -> {
              if (!name.equals(SwitchSpec.UNINSPECTED)) {
                require(
                    catalogue.entry(name).isPresent(),
                    "no model is named '%s'; %s",
                    name,
                    Suggestions.forName(name, catalogue.names()));
                require(
                    seconds >= MIN_COST && seconds > uninspected(traffic),
                    "%s must cost at least 1e-9 s, and more than an uninspected packet",
                    name);
              }
            });
    this.catalogue = catalogue;
    this.traffic = traffic;
    specs = IntStream.range(0, traffic.switches()).mapToObj(i -> spec(i, traffic)).toList();
    Dataset dataset = data.dataset(catalogue.layout().counters());
    classes = new ArrayList<>(catalogue.classes());
    dataset.classes().stream().filter(name -> !classes.contains(name)).forEach(classes::add);
    List<Dataset.Row> rows = dataset.rows();
    require(!rows.isEmpty(), "the data holds no packets");
    labels =
        rows.stream().mapToInt(r -> classes.indexOf(dataset.classes().get(r.label()))).toArray();
    weightUpTo = rows.stream().mapToDouble(Dataset.Row::weight).toArray();
    Arrays.parallelPrefix(weightUpTo, Double::sum);
    verdicts = new int[catalogue.entries().size()][];
    secondsPerPacket = new double[verdicts.length];
    var member = new Member(specs.get(0), catalogue.entries());
    for (int m = 0; m < verdicts.length; m++) {
      Catalogue.Entry entry = catalogue.entries().get(m);
      Classifier classifier = entry.model().classifier(dataset.columns());
      verdicts[m] = rows.stream().mapToInt(row -> classifier.classify(row.values())).toArray();
      secondsPerPacket[m] = CostEstimates.secondsPerPacket(entry.model().shape(), member);
    }
    uninspectedSeconds = uninspected(traffic);
  }

  private static double uninspected(Traffic traffic) {
    return traffic.costs().getOrDefault(SwitchSpec.UNINSPECTED, 0.0);
  }

  private static SwitchSpec spec(int index, Traffic traffic) {
    return Json.read(
        Json.bytes(
            Map.of("name", "s" + index, "address", "localhost:9559", "costs", traffic.costs())),
        SwitchSpec.class);
  }

  public double secondsPerPacket(String model) {
    return secondsPerPacket[catalogue.names().indexOf(model)];
  }

  /** Half of what the slowest model can inspect. */
  public double quietRate() {
    return 0.5 / Arrays.stream(secondsPerPacket).max().orElseThrow();
  }

  /** All that the fastest model can inspect. */
  public double burstRate() {
    return 1 / Arrays.stream(secondsPerPacket).min().orElseThrow();
  }

  /**
   * Replays with these of the catalogue's models on every switch. Every run sees the same bursts.
   */
  public Outcome run(String name, List<Catalogue.Entry> models, AllocationSettings settings) {
    var planner = new Planner(settings, Planner.State.EMPTY);
    List<Member> fleet = specs.stream().map(spec -> new Member(spec, models)).toList();
    var seeds = new SplittableRandom(traffic.seed());
    var tally = new Tally();
    List<Simulated> switches = specs.stream().map(s -> new Simulated(s.name(), seeds)).toList();
    int changes = 0;
    for (long now = 0; now < traffic.duration().toMillis(); now += STEP_MILLIS) {
      for (Simulated node : switches) {
        node.report(now, planner);
      }
      changes += planner.plan(now, fleet).changes().size();
      for (Simulated node : switches) {
        node.step(planner.status(node.name).orElseThrow().shares(), tally);
      }
    }
    return new Outcome(
        name,
        tally.confusion.total() / tally.offered,
        tally.confusion.scores().balancedAccuracy(),
        tally.overBudget / tally.offered,
        changes);
  }

  private final class Tally {
    final Confusion confusion = new Confusion(classes.size());
    double offered;
    double overBudget;
  }

  private final class Simulated {
    private final String name;
    private final RateWindows windows;
    private final SplittableRandom random;

    /** Apart from the traffic's, so that a plan cannot change the bursts. */
    private final SplittableRandom selector;

    private boolean bursting;
    private double received;

    Simulated(String name, SplittableRandom seeds) {
      this.name = name;
      windows = new RateWindows(name, WINDOW, RateWindows.State.EMPTY);
      random = seeds.split();
      selector = seeds.split();
    }

    void report(long nowMillis, Planner planner) {
      windows.add(Sample.reading(name, Origin.COUNTERS, "", nowMillis, (long) received));
      windows.advanceTo(nowMillis).forEach(planner::observe);
    }

    void step(Shares shares, Tally tally) {
      double seconds = STEP_MILLIS / 1000.0;
      bursting ^=
          random.nextDouble() < seconds / (bursting ? MEAN_BURST_SECONDS : MEAN_QUIET_SECONDS);
      double packets =
          seconds
              * (bursting ? burstRate() : quietRate())
              * random.nextDouble(1 - NOISE, 1 + NOISE);
      received += packets;
      tally.offered += packets;
      int draws = (int) Math.min(DRAWS_PER_STEP, Math.ceil(packets));
      double weight = packets / draws;
      double timeLeft = seconds - packets * uninspectedSeconds;
      int[] drawsByModel =
          catalogue.names().stream().mapToInt(m -> shares.draws().getOrDefault(m, 0)).toArray();
      for (int i = 0; i < draws; i++) {
        int model = select(drawsByModel, selector.nextInt(Shares.TOTAL));
        if (model >= 0) {
          timeLeft -= weight * Math.max(0, secondsPerPacket[model] - uninspectedSeconds);
          if (timeLeft >= 0) {
            int row = drawRow();
            tally.confusion.add(labels[row], verdicts[model][row], weight);
          } else {
            tally.overBudget += weight;
          }
        }
      }
    }

    private int drawRow() {
      double point = selector.nextDouble(weightUpTo[weightUpTo.length - 1]);
      int found = Arrays.binarySearch(weightUpTo, point);
      return found >= 0 ? found : -found - 1;
    }
  }

  /** The model that owns a draw, or -1 for none. */
  private static int select(int[] drawsByModel, int draw) {
    int end = 0;
    for (int model = 0; model < drawsByModel.length; model++) {
      end += drawsByModel[model];
      if (draw < end) {
        return model;
      }
    }
    return -1;
  }
}
