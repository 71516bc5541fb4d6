package io.lutra.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import java.nio.file.Path;
import java.util.List;

/** Reads the job's YAML file, whose relative paths start from its own folder. */
public final class ConfigFile {
  private static final List<String> MODEL_PATHS =
      List.of("/models/store", "/models/initial", "/models/layout");
  private static final List<String> SWITCH_PATHS =
      List.of(
          "/program/p4info", "/program/deviceConfig", "/tls/ca", "/tls/certificate", "/tls/key");

  private ConfigFile() {}

  public static JobConfig read(Path file) {
    JsonNode settings = Yaml.read(file, JsonNode.class);
    try {
      BadInputException.require(settings.isObject(), "holds no settings");
      Path folder = file.toAbsolutePath();
      MODEL_PATHS.forEach(pointer -> resolve(settings, pointer, folder));
      settings.path("switches").forEach(spec -> resolveSwitch(spec, folder));
      return Json.convert(settings, JobConfig.class);
    } catch (BadInputException e) {
      throw e.in(file);
    }
  }

  /** Makes the paths in one switch's settings absolute, from the folder of {@code file}. */
  public static JsonNode resolveSwitch(JsonNode spec, Path file) {
    SWITCH_PATHS.forEach(pointer -> resolve(spec, pointer, file.toAbsolutePath()));
    return spec;
  }

  private static void resolve(JsonNode root, String pointer, Path file) {
    JsonNode value = root.at(pointer);
    boolean hasScheme = value.asText().matches("[A-Za-z][A-Za-z0-9+.-]+:/.*");
    if (value.isValueNode() && !value.isNull() && !hasScheme) {
      int last = pointer.lastIndexOf('/');
      ((ObjectNode) root.at(pointer.substring(0, last)))
          .put(
              pointer.substring(last + 1),
              file.resolveSibling(value.asText()).normalize().toString());
    }
  }
}
