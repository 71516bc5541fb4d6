package io.lutra.report;

import io.lutra.report.Chart.Axis;
import io.lutra.report.Chart.Series;
import io.lutra.training.Progress;
import io.lutra.training.Reproduction.Experiment;
import io.lutra.training.Reproduction.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The papers' experiments as run on the data at hand, and the page that draws them. */
public record PapersReport(
    List<Experiment> table3, List<Progress.Point> figure5, List<Experiment> figures7And8) {
  public void write(Path file) {
    Pages.write(
        file,
        "papers.ftlh",
        Map.of(
            "tables",
            table3,
            "curves",
            LearningCurves.charts(figure5),
            "panels",
            figures7And8,
            "panelCharts",
            figures7And8.stream().map(PapersReport::byWidth).toList()));
  }

  private static Chart byWidth(Experiment panel) {
    List<Series> lines = new ArrayList<>();
    for (int tables : panel.paper().stream().mapToInt(Result::tables).distinct().toArray()) {
      List<Result> line =
          panel.paper().stream().filter(result -> result.tables() == tables).toList();
      lines.add(
          new Series(
              tables == 1 ? "1 table" : tables + " tables",
              line.stream().mapToDouble(Result::bits).toArray(),
              line.stream().mapToDouble(result -> result.scores().macroF1()).toArray()));
    }
    double[] bits = lines.get(0).x();
    double lutra = panel.lutra().scores().macroF1();
    lines.add(
        new Series(
            "Lutra", new double[] {bits[0], bits[bits.length - 1]}, new double[] {lutra, lutra}));
    return Chart.of(new Axis("bits", false), new Axis("macro-F1", false), lines, List.of());
  }
}
