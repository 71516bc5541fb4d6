package io.lutra.cli.models;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.LabelledData;
import io.lutra.data.Scorer;
import io.lutra.input.Json;
import io.lutra.model.Catalogue;
import io.lutra.model.Model;
import io.lutra.model.ModelFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "evaluate", description = "Score each model on labelled data, as its tables would.")
final class EvaluateCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "MODELS", description = ModelCommands.MODELS)
  private Path folder;

  @Parameters(index = "1..*", arity = "1..*", paramLabel = "DATA", description = DataOptions.DATA)
  private List<Path> files;

  @Mixin private DataOptions dataOptions;

  @Option(names = "--json", description = "Print one JSON value.")
  private boolean json;

  @Override
  public void run() {
    PrintWriter err = spec.commandLine().getErr();
    Catalogue catalogue = ModelFolder.read(folder);
    List<Model> models = catalogue.entries().stream().map(Catalogue.Entry::model).toList();
    LabelledData data = dataOptions.read(files, catalogue.layout().columns(), err);
    List<Scorer> scorers =
        models.stream().map(model -> new Scorer(catalogue, model, data)).toList();
    List<String> classes = scorers.get(0).classes();
    if (classes.size() > catalogue.classes().size()) {
      err.println(
          "the models never give these classes, so all their rows count as wrong: "
              + classes.subList(catalogue.classes().size(), classes.size()));
    }
    data.forEachRow(
        catalogue.layout().counters(), row -> scorers.forEach(scorer -> scorer.accept(row)));
    require(
        scorers.get(0).confusion().total() > 0, "%s: its captures hold no frames", files.get(0));

    List<ModelScores> scores = new ArrayList<>();
    for (int i = 0; i < models.size(); i++) {
      scores.add(ModelScores.of(catalogue, models.get(i), scorers.get(i).confusion(), classes));
    }
    if (json) {
      spec.commandLine().getOut().println(Json.pretty(Map.of("models", scores)));
    } else {
      ModelScores.print(scores, spec.commandLine().getOut());
    }
  }
}
