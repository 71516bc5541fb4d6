package io.lutra.report;

import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import io.lutra.input.BadInputException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/**
 * Fills HTML templates. FreeMarker escapes every value in a .ftlh file, so users' names stay text.
 */
final class Pages {
  private Pages() {}

  static void write(Path file, String template, Map<String, Object> values) {
    var configuration = new Configuration(Configuration.VERSION_2_3_34);
    configuration.setClassForTemplateLoading(Pages.class, "");
    configuration.setDefaultEncoding("UTF-8");
    configuration.setLocale(Locale.US);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    try (Writer out = Files.newBufferedWriter(file)) {
      configuration.getTemplate(template).process(values, out);
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (TemplateException e) {
      throw new IllegalStateException(e);
    }
  }
}
