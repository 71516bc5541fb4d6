package io.lutra.report;

import io.lutra.data.Values;
import io.lutra.model.Cascade;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Model;
import io.lutra.model.Quantiser;
import io.lutra.model.Scores;
import io.lutra.report.Chart.Axis;
import io.lutra.training.Split;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The page that {@code lutra train} writes. It loads nothing and runs no script. */
public final class TrainingReport {
  public static final String FILE = "report.html";

  /** What the page shows of one model. */
  public record Section(
      String name,
      int entries,
      double lookups,
      Scores scores,
      Confusion confusion,
      List<Confusion.ClassScores> byClass,
      List<Chart> curves,
      List<Bins> bins,
      List<TablePicture> pictures) {}

  public record Bins(String feature, List<Range> ranges) {}

  public record Range(String values, int code) {}

  private TrainingReport() {}

  /**
   * @param source what the models were trained on, as the user named it
   */
  public static void write(
      Path file, String source, Catalogue catalogue, Split split, LearningCurves curves) {
    List<Section> sections =
        catalogue.entries().stream().map(entry -> section(entry.model(), split, curves)).toList();
    Pages.write(
        file,
        "training.ftlh",
        Map.of(
            "source", source,
            "classes", catalogue.classes(),
            "colours",
                TablePicture.PALETTE.stream()
                    .map(colour -> String.format("#%06x", colour))
                    .toList(),
            "defaultModel", catalogue.layout().defaultModel(),
            "trainingRows", split.training().rows().size(),
            "heldOutRows", split.holdsRowsOut() ? split.heldOut().rows().size() : 0,
            "sections", sections,
            "tradeOffs",
                List.of(
                    against(sections, new Axis("table entries", true), Section::entries),
                    against(
                        sections,
                        new Axis("cost in a software switch (lookups)", false),
                        Section::lookups))));
  }

  private static Chart against(List<Section> sections, Axis axis, ToDoubleFunction<Section> cost) {
    return Chart.of(
        axis,
        new Axis("balanced accuracy", false),
        sections.stream()
            .map(
                model ->
                    new Chart.Series(
                        model.name(),
                        new double[] {cost.applyAsDouble(model)},
                        new double[] {model.scores().balancedAccuracy()}))
            .toList(),
        List.of());
  }

  private static Section section(Model model, Split split, LearningCurves curves) {
    Confusion confusion = split.heldOut().confusion(model);
    return new Section(
        model.name(),
        model.tableEntries(),
        model.shape().lookups(),
        confusion.scores(),
        confusion,
        confusion.byClass(split.heldOut().classes()),
        LearningCurves.charts(curves.of(model.name())),
        IntStream.range(0, model.quantisers().size())
            .mapToObj(i -> bins(model.shape().features().get(i), model.quantisers().get(i)))
            .toList(),
        pictures(model));
  }

  private static Bins bins(String feature, Quantiser quantiser) {
    return new Bins(
        feature,
        IntStream.range(0, quantiser.ranges())
            .mapToObj(
                range ->
                    new Range(
                        Values.showRange(feature, quantiser, range), quantiser.codes()[range]))
            .toList());
  }

  private static List<TablePicture> pictures(Model model) {
    if (model instanceof IntegerNetwork network) {
      return IntStream.range(0, network.layers().size())
          .mapToObj(layer -> TablePicture.of(network, layer))
          .toList();
    }
    var cascade = (Cascade) model;
    return IntStream.range(0, cascade.tables().size())
        .mapToObj(table -> TablePicture.of(cascade, table))
        .toList();
  }
}
