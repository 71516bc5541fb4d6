package io.lutra.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Weighted counts of true class against given class, and the scores that follow from them. */
public final class Confusion {
  public record ClassScores(String name, long rows, double precision, double recall, double f1) {}

  private final double[][] counts;

  public Confusion(int classes) {
    counts = new double[classes][classes];
  }

  public void add(int truth, int given, double weight) {
    counts[truth][given] += weight;
  }

  public void addAll(Confusion other) {
    other
        .classes()
        .forEach(
            truth ->
                other.classes().forEach(given -> add(truth, given, other.count(truth, given))));
  }

  /** Figures for each class that the data holds. */
  public List<ClassScores> byClass(List<String> names) {
    return IntStream.range(0, names.size())
        .filter(id -> support(id) > 0)
        .mapToObj(
            id ->
                new ClassScores(
                    names.get(id), Math.round(support(id)), precision(id), recall(id), f1(id)))
        .toList();
  }

  public double count(int truth, int given) {
    return counts[truth][given];
  }

  /** The weight of the rows that truly are of this class. */
  public double support(int truth) {
    return Arrays.stream(counts[truth]).sum();
  }

  public double total() {
    return classes().mapToDouble(this::support).sum();
  }

  public double recall(int id) {
    return ratio(counts[id][id], support(id));
  }

  public double precision(int id) {
    return ratio(counts[id][id], given(id));
  }

  public double f1(int id) {
    return ratio(2 * counts[id][id], support(id) + given(id));
  }

  /** Means run over the classes that the data holds; a stray verdict already costs their recall. */
  public Scores scores() {
    double normal = support(Catalogue.NORMAL_ID);
    return new Scores(
        ratio(classes().mapToDouble(id -> counts[id][id]).sum(), total()),
        meanOverPresent(this::recall),
        meanOverPresent(this::f1),
        ratio(normal - counts[Catalogue.NORMAL_ID][Catalogue.NORMAL_ID], normal));
  }

  private double given(int id) {
    return classes().mapToDouble(truth -> counts[truth][id]).sum();
  }

  private double meanOverPresent(IntToDoubleFunction score) {
    return classes().filter(id -> support(id) > 0).mapToDouble(score).average().orElse(0);
  }

  private IntStream classes() {
    return IntStream.range(0, counts.length);
  }

  private static double ratio(double part, double whole) {
    return whole == 0 ? 0 : part / whole;
  }
}
