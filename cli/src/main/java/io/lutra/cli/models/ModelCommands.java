package io.lutra.cli.models;

import java.util.List;

/** The commands that train, score and explain models. */
public final class ModelCommands {
  public static final List<Class<?>> ALL =
      List.of(
          TrainCommand.class,
          EvaluateCommand.class,
          ClassifyCommand.class,
          ExplainCommand.class,
          CrossValidateCommand.class,
          StressCommand.class,
          ReproduceModelsCommand.class);

  static final String MODELS = "The folder that train wrote.";

  private ModelCommands() {}
}
