package io.lutra.training;

import static io.lutra.input.BadInputException.require;

import io.lutra.data.Dataset;
import io.lutra.learning.Trainer;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Confusion;
import io.lutra.model.Layout;
import io.lutra.model.Model;
import io.lutra.model.NetworkShape;
import io.lutra.model.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Trains a layout's models on Deeplearning4j. An interrupt ends it with a {@link
 * java.util.concurrent.CancellationException}, and data that teaches the default model nothing with
 * a {@link io.lutra.input.BadInputException}.
 */
public final class NeuralTrainer implements Trainer {
  private static final Logger LOG = LoggerFactory.getLogger(NeuralTrainer.class);

  /** A smaller change is preferred while it costs no class more recall or F1 than this. */
  private static final double TOLERANCE = 0.003;

  private final TrainingSettings settings;
  private final Progress progress;

  public NeuralTrainer(TrainingSettings settings) {
    this(settings, Progress.SILENT);
  }

  public NeuralTrainer(TrainingSettings settings, Progress progress) {
    this.settings = settings;
    this.progress = progress;
  }

  /** Loads the native libraries, so that a caller can do it while it gathers data. */
  public static void warmUp() {
    Engine.start();
  }

  @Override
  public Catalogue train(
      Dataset data, Layout layout, Optional<Catalogue> live, double maxFalseAlarmRate, long seed) {
    return train(Split.of(data, settings.holdOut(), seed), layout, live, maxFalseAlarmRate, seed);
  }

  /** Trains on one side of the split, and stores the scores on the other. */
  public Catalogue train(
      Split split, Layout layout, Optional<Catalogue> live, double maxFalseAlarmRate, long seed) {
    Dataset data = split.training();
    data.requireTwoClasses();
    data.positions(layout.columns());
    List<Catalogue.Entry> entries = new ArrayList<>();
    for (Shape shape : layout.models()) {
      Optional<Model> liveModel =
          live.flatMap(catalogue -> catalogue.entry(shape.name()))
              .map(Catalogue.Entry::model)
              .filter(model -> model.shape().equals(shape));
      Model model =
          Run.perform(
              split, maxFalseAlarmRate, seed, progress, run -> train(run, shape, liveModel));
      checkNotCollapsed(model, data, shape.name().equals(layout.defaultModel()), maxFalseAlarmRate);
      entries.add(new Catalogue.Entry(model, split.heldOut().confusion(model).scores()));
    }
    return new Catalogue(layout, data.classes(), entries);
  }

  /** The catalogue with the papers' cascades and networks added to it and to its layout. */
  public Catalogue withPaperModels(
      Catalogue catalogue, Split split, double maxFalseAlarmRate, long seed) {
    var papers = new PaperModels(settings, split.training());
    List<CascadeShape> cascades = papers.cascades();
    long total =
        Stream.of(
                catalogue.names(),
                cascades.stream().map(Shape::name).toList(),
                papers.networkNames())
            .flatMap(List::stream)
            .distinct()
            .count();
    require(
        total <= Layout.MAX_MODELS,
        "with the papers' models the layout would hold %d, and the most is %d",
        total,
        Layout.MAX_MODELS);
    List<Model> added = new ArrayList<>();
    for (CascadeShape shape : cascades) {
      if (catalogue.entry(shape.name()).isEmpty()) {
        added.add(
            Run.perform(
                split,
                maxFalseAlarmRate,
                seed,
                progress,
                run -> LutPaperRecipe.train(run, settings.lutPaper(), shape)));
      }
    }
    added.addAll(Run.perform(split, maxFalseAlarmRate, seed, progress, papers::networks));
    List<Catalogue.Entry> entries = new ArrayList<>(catalogue.entries());
    for (Model model : added) {
      if (catalogue.entry(model.name()).isEmpty()) {
        checkNotCollapsed(model, split.training(), false, maxFalseAlarmRate);
        entries.add(new Catalogue.Entry(model, split.heldOut().confusion(model).scores()));
      }
    }
    Layout before = catalogue.layout();
    List<Shape> shapes = entries.stream().map(entry -> entry.model().shape()).toList();
    return new Catalogue(
        new Layout(before.counters(), before.defaultModel(), shapes), catalogue.classes(), entries);
  }

  /** The least change to the live model that does as well as a model trained afresh. */
  private Model train(Run run, Shape shape, Optional<Model> live) {
    Model fresh;
    Function<Model, Model> retouched = Function.identity();
    if (shape instanceof NetworkShape network) {
      fresh = new PruningRecipe(run, settings.pruningPaper(), network.inputs()).train(network);
    } else if (settings.recipe() == TrainingSettings.Recipe.PAPER) {
      fresh = LutPaperRecipe.train(run, settings.lutPaper(), (CascadeShape) shape);
    } else {
      var recipe = new LutraRecipe(run, settings.lutra(), (CascadeShape) shape);
      fresh = recipe.train();
      retouched = model -> recipe.retrainLastTable((Cascade) model);
    }
    if (live.isPresent() && matches(live.get(), fresh, run)) {
      return live.get();
    }
    return live.map(retouched).filter(model -> matches(model, fresh, run)).orElse(fresh);
  }

  private static boolean matches(Model model, Model fresh, Run run) {
    Dataset data = run.split().training();
    Confusion own = data.confusion(model);
    Confusion rival = data.confusion(fresh);
    return run.split().heldOut().confusion(model).scores().falseAlarmRate()
            <= run.maxFalseAlarmRate()
        && IntStream.range(0, data.classes().size())
            .allMatch(
                id ->
                    own.recall(id) >= rival.recall(id) - TOLERANCE
                        && own.f1(id) >= rival.f1(id) - TOLERANCE);
  }

  private static void checkNotCollapsed(
      Model model, Dataset data, boolean isDefault, double limit) {
    Confusion confusion = data.confusion(model);
    long found =
        IntStream.range(0, data.classes().size()).filter(id -> confusion.recall(id) > 0).count();
    require(
        found > 1 || !isDefault,
        "%s gives every row the same class: its features %s do not tell the classes apart within a false-alarm rate of %s",
        model.name(),
        model.shape().features(),
        limit);
    if (found <= 1) {
      LOG.warn("{} gives every row the same class", model.name());
    }
  }
}
