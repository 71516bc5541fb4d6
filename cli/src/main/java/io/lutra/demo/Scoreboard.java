package io.lutra.demo;

import io.lutra.dataplane.Outcome;
import io.lutra.feature.Report;
import io.lutra.fleet.CatalogueSource;
import io.lutra.local.SoftwareFleet;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the switches' own verdicts, and scores them against the replay's labels. */
final class Scoreboard {
  /** One switch's packets since the board last showed it. */
  static final class Interval {
    long packets;
    long version;
    long attacks;
    long attacksCaught;
    final long[] byModel = new long[Layout.MAX_MODELS + 1];
    final Map<String, Long> flagged = new TreeMap<>();
  }

  /** The data's classes and the models' may differ wholly. */
  private static final int MAX_NAMES = 3 * Layout.MAX_CLASSES;

  private final Map<Long, List<String>> classesByVersion = new HashMap<>();
  private final List<String> names = new ArrayList<>(List.of(Catalogue.NORMAL));
  private final Map<String, Interval> intervals = new HashMap<>();
  private final Map<String, Long> versions = new HashMap<>();
  private Confusion confusion = new Confusion(MAX_NAMES);

  private boolean restartsAtSwap = true;
  private long inspected;

  /** Takes verdicts, and names their classes from the catalogue of each one's version. */
  SoftwareFleet.Verdicts naming(CatalogueSource catalogues) {
    return (switchName, outcome, label) -> seen(catalogues, switchName, outcome, label);
  }

  private synchronized void seen(
      CatalogueSource catalogues, String switchName, Outcome outcome, String label) {
    Interval interval = intervals.computeIfAbsent(switchName, name -> new Interval());
    if (restartsAtSwap
        && !Long.valueOf(outcome.version).equals(versions.put(switchName, outcome.version))) {
      confusion = new Confusion(MAX_NAMES);
    }
    interval.packets++;
    interval.version = outcome.version;
    interval.byModel[outcome.model]++;
    if (outcome.model == Report.UNINSPECTED) {
      return;
    }
    inspected++;
    String verdict =
        classesByVersion
            .computeIfAbsent(outcome.version, version -> classes(catalogues, version))
            .get(outcome.verdict);
    confusion.add(idOf(label), idOf(verdict), 1);
    boolean attack = !label.equals(Catalogue.NORMAL);
    interval.attacks += attack ? 1 : 0;
    interval.attacksCaught += attack && verdict.equals(label) ? 1 : 0;
    if (outcome.verdict != Catalogue.NORMAL_ID) {
      interval.flagged.merge(verdict, 1L, Long::sum);
    }
  }

  private static List<String> classes(CatalogueSource catalogues, long version) {
    try {
      return catalogues.load(version).classes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int idOf(String name) {
    if (!names.contains(name)) {
      names.add(name);
    }
    return names.indexOf(name);
  }

  /** Scores the packets from now on, and those alone. */
  synchronized void startScoring() {
    restartsAtSwap = false;
    confusion = new Confusion(MAX_NAMES);
  }

  synchronized Interval takeInterval(String switchName) {
    Interval interval = intervals.remove(switchName);
    return interval == null ? new Interval() : interval;
  }

  synchronized Confusion confusion() {
    return confusion;
  }

  synchronized long inspected() {
    return inspected;
  }
}
