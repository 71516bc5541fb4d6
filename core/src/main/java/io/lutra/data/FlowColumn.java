package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.core.io.NumberInput;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns the cells of one column of one flow table into {@link Values}, and refuses to guess. */
final class FlowColumn {
  private static final Set<String> MISSING =
      Set.of("", "-", "?", "nan", "na", "n/a", "#n/a", "null");
  private static final Pattern INFINITY = Pattern.compile("[-+]?inf(inity)?");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?\\d+,\\d+(e[-+]?\\d+)?");
  private static final Pattern DRESSED_NUMBER =
      Pattern.compile(
          "[-+(]?\\p{Sc}?\\d{1,3}([,'\\h]\\d{3})*([.,]\\d+)?\\h?[%)\\p{Sc}]?|[-+]?\\d{1,3}(\\.\\d{3})+,\\d+");

  private final String name;
  private final char separator;
  private int missing;
  private String firstNumber = "";
  private String firstText = "";
  private char decimalMark;

  FlowColumn(String name, char separator) {
    this.name = name;
    this.separator = separator;
  }

  int missing() {
    return missing;
  }

  int encode(String cell, int line) {
    if (NumberInput.looksLikeValidNumber(cell)) {
      return number(cell, '.', line);
    }
    String text = cell.toLowerCase(Locale.ROOT).replace('\u2212', '-');
    if (MISSING.contains(text)) {
      missing++;
      return Values.MISSING;
    }
    if (NumberInput.looksLikeValidNumber(text)) {
      return number(text, '.', line);
    }
    if (INFINITY.matcher(text).matches()) {
      return Values.ofNumber(
          text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    }
    if (separator == ';' && DECIMAL_COMMA.matcher(text).matches()) {
      return number(text, ',', line);
    }
    require(
        !DRESSED_NUMBER.matcher(text).matches(),
        "column '%s' holds '%s'; save numbers plainly, as 1234.5",
        name,
        cell);
    firstText = firstText.isEmpty() ? "'" + cell + "' on line " + line : firstText;
    requireOneKind();
    return Values.ofText(text);
  }

  private int number(String cell, char mark, int line) {
    if (cell.indexOf(mark) >= 0) {
      require(
          decimalMark == 0 || decimalMark == mark,
          "column '%s' holds '%s', but earlier rows have '%s' as their decimal mark",
          name,
          cell,
          decimalMark);
      decimalMark = mark;
    }
    firstNumber = firstNumber.isEmpty() ? "'" + cell + "' on line " + line : firstNumber;
    requireOneKind();
    return Values.ofNumber(NumberInput.parseDouble(cell.replace(mark, '.'), true));
  }

  private void requireOneKind() {
    require(
        firstNumber.isEmpty() || firstText.isEmpty(),
        "column '%s' holds both numbers (%s) and text (%s); mend the cell, or leave the column out with --ignore",
        name,
        firstNumber,
        firstText);
  }
}
