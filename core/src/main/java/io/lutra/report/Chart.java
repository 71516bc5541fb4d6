package io.lutra.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;

/**
 * Lines or points, placed in a unit square for a template to draw.
 *
 * @param marks upright lines, such as where a phase begins
 */
public record Chart(
    String xTitle,
    String yTitle,
    List<Tick> xTicks,
    List<Tick> yTicks,
    List<Series> series,
    List<Tick> marks) {
  public record Tick(double at, String label) {}

  public record Series(String name, double[] x, double[] y) {}

  record Axis(String title, boolean logarithmic) {}

  /** Places series and marks that are given in the data's own units. */
  static Chart of(Axis xAxis, Axis yAxis, List<Series> series, List<Tick> marks) {
    var x = Scale.over(series, Series::x, xAxis.logarithmic());
    var y = Scale.over(series, Series::y, yAxis.logarithmic());
    return new Chart(
        xAxis.title(),
        yAxis.title(),
        x.ticks(),
        y.ticks(),
        series.stream()
            .map(line -> new Series(line.name(), x.place(line.x()), y.place(line.y())))
            .toList(),
        marks.stream()
            .map(mark -> new Tick(x.place(new double[] {mark.at()})[0], mark.label()))
            .toList());
  }

  /** Runs over whole steps, from {@code first} to {@code last} of them. */
  private record Scale(boolean logarithmic, double step, long first, long last) {
    private static final int MOST_STEPS = 6;

    static Scale over(List<Series> series, Function<Series, double[]> values, boolean logarithmic) {
      DoubleSummaryStatistics span =
          series.stream()
              .map(values)
              .flatMapToDouble(Arrays::stream)
              .map(value -> warp(value, logarithmic))
              .summaryStatistics();
      double width =
          Math.max(span.getMax() - span.getMin(), Math.max(1e-3, Math.abs(span.getMax()) / 100));
      double step = logarithmic ? 1 : Math.pow(10, Math.floor(Math.log10(width / MOST_STEPS)));
      for (int i = 0; width / step > MOST_STEPS; i++) {
        step *= !logarithmic && i % 3 == 1 ? 2.5 : 2;
      }
      long first = (long) Math.floor(span.getMin() / step + 1e-9);
      return new Scale(
          logarithmic,
          step,
          first,
          Math.max(first + 1, (long) Math.ceil(span.getMax() / step - 1e-9)));
    }

    double[] place(double[] values) {
      return Arrays.stream(values)
          .map(value -> (warp(value, logarithmic) / step - first) / (last - first))
          .toArray();
    }

    List<Tick> ticks() {
      List<Tick> ticks = new ArrayList<>();
      for (long i = first; i <= last; i++) {
        var value =
            new BigDecimal(logarithmic ? Math.pow(10, i * step) : i * step, new MathContext(6));
        ticks.add(
            new Tick(
                (i - first) / (double) (last - first), value.stripTrailingZeros().toPlainString()));
      }
      return ticks;
    }

    private static double warp(double value, boolean logarithmic) {
      return logarithmic ? Math.log10(Math.max(1e-5, value)) : value;
    }
  }
}
