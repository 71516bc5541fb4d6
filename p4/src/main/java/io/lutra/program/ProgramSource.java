package io.lutra.program;

import freemarker.template.Configuration;
import freemarker.template.DefaultObjectWrapper;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.feature.Report;
import io.lutra.fleet.Shares;
import io.lutra.input.BadInputException;
import io.lutra.packet.HeaderParser;
import io.lutra.pipeline.CascadeTables;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Mirroring;
import io.lutra.pipeline.ModelTables;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanTables;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Fills in the P4 templates, which lie beside this class, for one pipeline and architecture. */
public final class ProgramSource {
  /** The file to compile. */
  public static final String MAIN_FILE = "lutra.p4";

  private static final List<String> SHARED =
      List.of("types", "headers", "parser", "describe", "mark", "forwarding");

  /** Written once for all architectures, but with each one's own externs. */
  private static final List<String> DETECTOR =
      List.of("detector", "counters", "selector", "policy", "sampler");

  private static final Configuration TEMPLATES = configuration();

  private ProgramSource() {}

  /** The text of each file, by its path from the program's folder. */
  public static SortedMap<String, String> files(Pipeline pipeline, Architecture architecture) {
    architecture.requireRunnable(pipeline);
    var values = new HashMap<String, Object>();
    values.put("arch", architecture.toString());
    values.put("pipeline", pipeline);
    values.put("fingerprint", Pipeline.fingerprint(pipeline.layout()));
    values.put("counters", pipeline.layout().counters());
    values.put("counted", pipeline.layout().columns());
    values.put("features", Feature.ALL);
    values.put("reportPaddingBits", Report.PADDING_BYTES * Byte.SIZE);

    var files = new TreeMap<String, String>();
    files.put(MAIN_FILE, fill("lutra", values));
    files.put(architecture + "/main.p4", fill(architecture + "/main", values));
    SHARED.forEach(name -> files.put("shared/" + name + ".p4", fill("shared/" + name, values)));
    DETECTOR.forEach(
        name -> files.put(architecture + "/" + name + ".p4", fill("detector/" + name, values)));
    for (ModelTables model : pipeline.models()) {
      values.put("model", model);
      files.put(
          "shared/models/" + model.shape().name() + ".p4",
          fill(model instanceof CascadeTables ? "shared/cascade" : "shared/network", values));
    }
    return files;
  }

  /** Writes the files into a folder, and returns the one to compile. */
  public static Path write(Pipeline pipeline, Architecture architecture, Path folder) {
    BadInputException.require(!Files.isRegularFile(folder), "%s: not a folder", folder);
    for (Map.Entry<String, String> source : files(pipeline, architecture).entrySet()) {
      Path file = folder.resolve(source.getKey());
      try {
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.writeString(file, source.getValue());
      } catch (IOException e) {
        throw BadInputException.unusable(file, e);
      }
    }
    return folder.resolve(MAIN_FILE);
  }

  private static String fill(String template, Map<String, Object> values) {
    var text = new StringWriter();
    try {
      TEMPLATES.getTemplate(template + ".p4.ftl").process(values, text);
    } catch (IOException | TemplateException e) {
      throw new IllegalStateException("the template " + template + " is broken", e);
    }
    return text.toString();
  }

  private static Configuration configuration() {
    var wrapper = new DefaultObjectWrapper(Configuration.VERSION_2_3_34);
    var configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setClassForTemplateLoading(ProgramSource.class, "");
    configuration.setDefaultEncoding("UTF-8");
    configuration.setLocale(Locale.ROOT);
    configuration.setLocalizedLookup(false);
    configuration.setNumberFormat("c");
    // P4 is full of angle brackets.
    configuration.setTagSyntax(Configuration.SQUARE_BRACKET_TAG_SYNTAX);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setObjectWrapper(wrapper);
    try {
      for (Class<?> constants :
          List.of(
              Counter.class,
              CounterSettings.class,
              HeaderParser.class,
              Mirroring.class,
              PlanTables.class,
              Report.class,
              Shares.class)) {
        configuration.setSharedVariable(
            constants.getSimpleName(), wrapper.getStaticModels().get(constants.getName()));
      }
    } catch (TemplateException e) {
      throw new IllegalStateException(e);
    }
    return configuration;
  }
}
