package io.lutra.cli.plans;

import io.lutra.allocation.Allocator;
import io.lutra.allocation.PaperProblems;
import io.lutra.allocation.Problem;
import io.lutra.input.Json;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "reproduce-plans",
    description = "Solve the pruning paper's Table 4 and Figure 6, beside its own totals.")
final class ReproducePlansCommand implements Runnable {
  private static final long TABLE_PACKETS = 1_319;
  private static final int TABLE_FIRST_FLOOR = 90;
  private static final long[] PRINTED_WITH_PRUNED = {1_319, 1_319, 1_319, 1_319, 1_241};
  private static final long[] PRINTED_DENSE = {1_318, 1_318, 1_319, 1_263, 1_189};

  /** The top of the paper's range of rates, which no model can keep up with. */
  private static final long FIGURE_PACKETS = 2_500;

  private static final int FIGURE_FLOOR = 93;

  record TableRow(
      int floorPercent, long withPruned, long paperWithPruned, long dense, long paperDense) {}

  record FigurePoint(BigDecimal timeBudget, long withPruned, long dense) {}

  record Results(List<TableRow> table4, List<FigurePoint> figure6) {}

  @Spec private CommandSpec spec;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    List<TableRow> table = new ArrayList<>();
    for (int row = 0; row < PRINTED_DENSE.length; row++) {
      int floor = TABLE_FIRST_FLOOR + row;
      table.add(
          new TableRow(
              floor,
              inspected(PaperProblems.WITH_PRUNED, floor, TABLE_PACKETS, BigDecimal.ONE),
              PRINTED_WITH_PRUNED[row],
              inspected(PaperProblems.DENSE, floor, TABLE_PACKETS, BigDecimal.ONE),
              PRINTED_DENSE[row]));
    }
    List<FigurePoint> figure = new ArrayList<>();
    for (int tenths = 5; tenths <= 10; tenths++) {
      var budget = BigDecimal.valueOf(tenths, 1);
      figure.add(
          new FigurePoint(
              budget,
              inspected(PaperProblems.WITH_PRUNED, FIGURE_FLOOR, FIGURE_PACKETS, budget),
              inspected(PaperProblems.DENSE, FIGURE_FLOOR, FIGURE_PACKETS, budget)));
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(Json.pretty(new Results(table, figure)));
    } else {
      print(table, figure, out);
    }
  }

  private static long inspected(
      List<Problem.Option> models, int floorPercent, long packets, BigDecimal budget) {
    Problem problem = PaperProblems.oneSwitch(models, floorPercent, packets, budget);
    return new Allocator().allocate(problem, Duration.ofSeconds(10)).inspected();
  }

  private static void print(List<TableRow> table, List<FigurePoint> figure, PrintWriter out) {
    out.printf(Locale.ROOT, "Table 4: packets inspected, of %d in a second%n", TABLE_PACKETS);
    out.println("Floor  With pruned  (paper)  Dense only  (paper)");
    for (TableRow row : table) {
      out.printf(
          Locale.ROOT,
          "%4d%%  %11d  %7d  %10d  %7d%n",
          row.floorPercent(),
          row.withPruned(),
          row.paperWithPruned(),
          row.dense(),
          row.paperDense());
    }
    out.printf(
        Locale.ROOT,
        "%nFigure 6: packets inspected, of %d in a second, at a floor of %d%%%n",
        FIGURE_PACKETS,
        FIGURE_FLOOR);
    out.println("Budget  With pruned  Dense only");
    for (FigurePoint point : figure) {
      out.printf(
          Locale.ROOT,
          "%4s s  %11d  %10d%n",
          point.timeBudget(),
          point.withPruned(),
          point.dense());
    }
    out.println("The paper's text gives 1322 and 1263 at 1 s.");
  }
}
