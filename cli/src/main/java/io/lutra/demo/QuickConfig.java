package io.lutra.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Yaml;
import io.lutra.local.LocalStack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A job's settings with timers short enough to watch. */
public final class QuickConfig {
  private QuickConfig() {}

  /** The settings as a tree, for the caller to change further. */
  public static ObjectNode of(String broker, Path store, List<SwitchSpec> switches)
      throws IOException {
    ObjectNode settings =
        Yaml.read(
            Resources.toByteArray(Resources.getResource(QuickConfig.class, "timers.yaml")),
            ObjectNode.class);
    return settings.setAll(LocalStack.plainSettings(broker, store, switches));
  }
}
