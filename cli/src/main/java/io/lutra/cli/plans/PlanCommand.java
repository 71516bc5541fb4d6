package io.lutra.cli.plans;

import io.lutra.allocation.Allocator;
import io.lutra.allocation.IlpSolver;
import io.lutra.allocation.Plan;
import io.lutra.allocation.PriceSolver;
import io.lutra.allocation.Problem;
import io.lutra.allocation.ProblemFile;
import io.lutra.input.Json;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "plan",
    description = "Find how many packets each switch should give to each model.")
final class PlanCommand implements Runnable {
  enum Method {
    LUTRA,
    OJALGO
  }

  record Answer(
      String problem,
      long offered,
      long inspected,
      long upperBound,
      double accuracy,
      boolean floorMet,
      double solveMillis,
      List<SwitchAnswer> switches) {}

  record SwitchAnswer(String name, Map<String, Long> packets) {}

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "PROBLEM.json", arity = "1..*", description = "See docs/allocation.md.")
  private List<Path> files;

  @Option(names = "--json", description = "Print one JSON list, with an item for each problem.")
  private boolean json;

  @Option(
      names = "--time-limit",
      defaultValue = "10s",
      description = "Stop improving a plan after this long.")
  private Duration timeLimit;

  @Option(
      names = "--solver",
      defaultValue = "lutra",
      description = "lutra, or ojalgo to cross-check a problem of one or two switches.")
  private Method method;

  @Override
  public void run() {
    List<Problem> problems = files.stream().map(ProblemFile::read).toList();
    var allocator = new Allocator(method == Method.LUTRA ? new PriceSolver() : new IlpSolver());
    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < problems.size(); i++) {
      Answer answer = solve(files.get(i), problems.get(i), allocator);
      warn(answer);
      answers.add(answer);
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        json
            ? Json.pretty(answers)
            : answers.stream().map(PlanCommand::describe).collect(Collectors.joining("\n")));
  }

  private Answer solve(Path file, Problem problem, Allocator allocator) {
    long start = System.nanoTime();
    Plan plan = allocator.allocate(problem, timeLimit);
    double millis = (System.nanoTime() - start) / 1e6;
    List<SwitchAnswer> switches = new ArrayList<>();
    for (Problem.Switch node : problem.switches()) {
      long[] counts = plan.packets()[switches.size()];
      Map<String, Long> packets = new LinkedHashMap<>();
      for (int j = 0; j < counts.length; j++) {
        packets.put(node.options().get(j).name(), counts[j]);
      }
      switches.add(new SwitchAnswer(node.name(), packets));
    }
    return new Answer(
        file.toString(),
        problem.offered(),
        plan.inspected(),
        plan.upperBound(),
        plan.accuracy(problem),
        plan.floorMet(),
        millis,
        switches);
  }

  private void warn(Answer answer) {
    PrintWriter err = spec.commandLine().getErr();
    if (!answer.floorMet()) {
      err.printf(
          "lutra: %s: no plan was found that reaches minAccuracy; this one runs the best models%n",
          answer.problem());
    } else if (answer.inspected() == 0 && answer.offered() > 0) {
      err.printf(
          "lutra: %s: nothing is inspected; no switch can afford a model that reaches minAccuracy%n",
          answer.problem());
    }
    err.flush();
  }

  private static String describe(Answer answer) {
    var text =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%s: %,d of %,d packets a second at accuracy %.4f; %s",
                answer.problem(),
                answer.inspected(),
                answer.offered(),
                answer.accuracy(),
                quality(answer)));
    for (SwitchAnswer node : answer.switches()) {
      String mix =
          node.packets().entrySet().stream()
              .filter(share -> share.getValue() > 0)
              .map(share -> share.getKey() + " " + share.getValue())
              .collect(Collectors.joining(", "));
      text.append("\n  ").append(node.name()).append(": ").append(mix.isEmpty() ? "none" : mix);
    }
    return text.toString();
  }

  private static String quality(Answer answer) {
    if (!answer.floorMet()) {
      return "below the floor";
    }
    return answer.inspected() == answer.upperBound()
        ? "optimal"
        : String.format(Locale.ROOT, "no plan inspects more than %,d", answer.upperBound());
  }
}
