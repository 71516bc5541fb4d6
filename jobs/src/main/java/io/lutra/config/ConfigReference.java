package io.lutra.config;

import io.lutra.input.Doc;
import io.lutra.input.SettingDefaults;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the reference page from the settings themselves. */
public final class ConfigReference {
  private static final String INTRODUCTION =
      """
      # Configuration

      One YAML file configures the job. `lutra check-config FILE` checks it whole, and an unknown key is an
      error. A relative path starts from the file's folder. A duration is written as `500ms`, `30s`, `5m`, `2h` or `7d`.
      [config/lutra.yaml](../config/lutra.yaml) is an example. This page is the output of `lutra check-config --reference`.
      """;

  private ConfigReference() {}

  public static String markdown() {
    var page = new StringBuilder(INTRODUCTION);
    section(page, "", "", JobConfig.class);
    return page.toString();
  }

  private static void section(StringBuilder page, String path, String description, Class<?> type) {
    page.append(
        path.isEmpty() ? "\n## Top level\n" : "\n## `" + path + "`\n\n" + description + "\n");
    page.append("\n| Key | Default | Meaning |\n|---|---|---|\n");
    List<Runnable> subsections = new ArrayList<>();
    for (RecordComponent setting : type.getRecordComponents()) {
      Doc doc = setting.getAnnotation(Doc.class);
      Class<?> inner = innerType(setting.getGenericType());
      if (SettingDefaults.isSection(inner)) {
        String name =
            (path.isEmpty() ? "" : path + ".")
                + setting.getName()
                + (setting.getType() == List.class ? "[]" : "");
        subsections.add(() -> section(page, name, doc.value(), inner));
      } else {
        page.append(
            "| `%s` | %s | %s |\n"
                .formatted(setting.getName(), defaultOf(setting, doc), doc.value()));
      }
    }
    subsections.forEach(Runnable::run);
  }

  private static String defaultOf(RecordComponent setting, Doc doc) {
    Class<?> type = setting.getType();
    if (!doc.orElse().isEmpty()) {
      return "`" + doc.orElse() + "`";
    }
    return type == Optional.class || type == Map.class || Collection.class.isAssignableFrom(type)
        ? "none"
        : "required";
  }

  private static Class<?> innerType(Type type) {
    return type instanceof ParameterizedType generic
        ? innerType(generic.getActualTypeArguments()[0])
        : (Class<?>) type;
  }
}
