package io.lutra.cli.operate;

import io.lutra.control.Order;
import io.lutra.input.BadInputException;
import io.lutra.model.CatalogueFormat;
import io.lutra.model.ModelFolder;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The orders that decide which models are live. */
final class ModelOrders {
  /** As base64, this still fits a Kafka record of the default size. */
  private static final int MAX_DEPLOY_BYTES = 750_000;

  private ModelOrders() {}

  @Command(name = "retrain", description = "Make the job retrain now.")
  static final class Retrain extends OrderCommand {
    @Override
    Order order() {
      return new Order.Retrain();
    }
  }

  @Command(
      name = "deploy",
      description =
          "Give the job models from `lutra train`. They skip the gate, but not the canary.")
  static final class Deploy extends OrderCommand {
    @Parameters(paramLabel = "MODELS")
    private Path models;

    @Override
    Order order() {
      byte[] catalogue = CatalogueFormat.encode(ModelFolder.read(models));
      BadInputException.require(
          catalogue.length <= MAX_DEPLOY_BYTES,
          "%s takes %d bytes, and a command carries %d; start a job on a new store with models.initial instead",
          models,
          catalogue.length,
          MAX_DEPLOY_BYTES);
      return new Order.Deploy(catalogue);
    }
  }

  @Command(
      name = "approve",
      description = "Send the version that waits for approval to the canary.")
  static final class Approve extends OrderCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "VERSION",
        description = "Refuse if another version waits by now.")
    private @Nullable Long version;

    @Override
    Order order() {
      return new Order.Approve(Optional.ofNullable(version));
    }
  }

  @Command(
      name = "rollback",
      description =
          "Take a model off the canary, or else return the fleet to the previous version.")
  static final class Rollback extends OrderCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "VERSION",
        description = "Return to this stored version instead.")
    private @Nullable Long version;

    @Override
    Order order() {
      return new Order.Rollback(Optional.ofNullable(version));
    }
  }

  @Command(name = "pin", description = "Keep the fleet on one version, and stop retraining.")
  static final class Pin extends OrderCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "VERSION",
        description = "A stored version. With none, the live one.")
    private @Nullable Long version;

    @Override
    Order order() {
      return new Order.Pin(Optional.ofNullable(version));
    }
  }

  @Command(name = "unpin", description = "Let the job retrain and roll out again.")
  static final class Unpin extends OrderCommand {
    @Override
    Order order() {
      return new Order.Unpin();
    }
  }
}
