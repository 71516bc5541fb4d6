package io.lutra.report;

import io.lutra.report.Chart.Axis;
import io.lutra.report.Chart.Series;
import io.lutra.training.Progress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Keeps each model's learning curve, from the last time that it was trained. */
public final class LearningCurves implements Progress {
  private static final Axis STEPS = new Axis("gradient steps", false);

  private final Map<String, List<Point>> curves = new HashMap<>();

  @Override
  public void reached(String model, Point point) {
    List<Point> curve = curves.computeIfAbsent(model, name -> new ArrayList<>());
    if (!curve.isEmpty() && point.step() <= curve.get(curve.size() - 1).step()) {
      curve.clear();
    }
    curve.add(point);
  }

  public List<Point> of(String model) {
    return List.copyOf(curves.getOrDefault(model, List.of()));
  }

  /** Loss and accuracy, or nothing for an empty curve. */
  static List<Chart> charts(List<Point> curve) {
    if (curve.isEmpty()) {
      return List.of();
    }
    return List.of(
        chart(curve, new Axis("loss", true), Point::trainingLoss, Point::heldOutLoss),
        chart(curve, new Axis("accuracy", false), Point::trainingAccuracy, Point::heldOutAccuracy));
  }

  private static Chart chart(
      List<Point> curve,
      Axis axis,
      ToDoubleFunction<Point> training,
      ToDoubleFunction<Point> heldOut) {
    List<Chart.Tick> phases = new ArrayList<>();
    for (int i = 0; i < curve.size(); i++) {
      if (i == 0 || !curve.get(i).phase().equals(curve.get(i - 1).phase())) {
        phases.add(new Chart.Tick(curve.get(Math.max(0, i - 1)).step(), curve.get(i).phase()));
      }
    }
    double[] steps = curve.stream().mapToDouble(Point::step).toArray();
    return Chart.of(
        STEPS,
        axis,
        List.of(
            new Series("training", steps, curve.stream().mapToDouble(training).toArray()),
            new Series("held out", steps, curve.stream().mapToDouble(heldOut).toArray())),
        phases);
  }
}
