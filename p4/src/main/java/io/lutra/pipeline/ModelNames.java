package io.lutra.pipeline;

import static io.lutra.input.BadInputException.require;

import com.google.common.base.Strings;
import io.lutra.pipeline.TableSpec.Action;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Names a model's tables. Stratum matches names by substring, so dots bound the model's name and
 * every number has the same width.
 */
final class ModelNames {
  private static final String PREFIX = Pipeline.PREFIX + "model.";
  private static final Pattern TABLE =
      Pattern.compile("(?:^|\\.)" + Pattern.quote(PREFIX) + "(\\w+)\\.\\w+$");
  private static final int DIGITS = 3;

  private ModelNames() {}

  static TableSpec table(
      String model, String part, List<Field> fields, List<Parameter> parameters, int bankSize) {
    String scope = PREFIX + model + ".";
    return new TableSpec(
        scope + part,
        TableSpec.Role.MODEL,
        Stream.concat(Stream.of(TableSpec.BANK), fields.stream()).toList(),
        List.of(new Action(scope + "set_" + part, parameters)),
        2 * bankSize);
  }

  static String numbered(String part, int number) {
    String digits = Integer.toString(number);
    require(digits.length() <= DIGITS, "a model has at most 1000 inputs, tables or units a layer");
    return part + "_" + Strings.padStart(digits, DIGITS, '0');
  }

  static Optional<String> modelOf(String table) {
    return TABLE.matcher(table).results().map(found -> found.group(1)).findFirst();
  }
}
