package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import com.google.common.base.CharMatcher;
import io.lutra.input.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Reads CSV as people and spreadsheets save it: any usual separator, a title above the header,
 * padded cells, empty rows, and the header again where two files were joined.
 */
final class CsvReader {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int MAX_TITLE_LINES = 30;
  private static final Pattern PACKED = Pattern.compile("(?i)\\.(zip|gz|xlsx?|ods|parquet)$");
  private static final Pattern CAPTURE = Pattern.compile("(?i)\\.(pcap|pcapng|cap)$");
  private static final CsvFactory CSV =
      CsvFactory.builder().enable(CsvParser.Feature.TRIM_SPACES).build();
  private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.is('\uFEFF'));
  private static final CharMatcher NAME_GAPS = PADDING.or(CharMatcher.anyOf("_-"));

  private final Path file;
  private final char separator;
  private final int headerLine;
  private final List<String> header;
  private final List<String> keys;
  private int line;
  private int repeatedHeaders;

  private CsvReader(Path file, char separator, int headerLine, List<String> header) {
    this.file = file;
    this.separator = separator;
    this.headerLine = headerLine;
    this.header = header;
    this.keys = header.stream().map(CsvReader::key).toList();
  }

  /**
   * Finds the header: the first line whose cells, as {@link #key}s, pass {@code isHeader}.
   *
   * @param expected what to tell the user when no line does
   */
  static CsvReader open(Path file, Predicate<List<String>> isHeader, String expected) {
    require(
        !PACKED.matcher(file.toString()).find(),
        "%s: expected a CSV file; unpack it, or save it as CSV",
        file);
    require(
        !CAPTURE.matcher(file.toString()).find(),
        "%s: a capture has no labels; list it in a manifest with the columns capture and label",
        file);
    try (BufferedReader in = Files.newBufferedReader(file)) {
      String text = in.readLine();
      require(text != null, "%s: the file is empty", file);
      for (int line = 1; text != null && line <= MAX_TITLE_LINES; line++, text = in.readLine()) {
        for (char separator : SEPARATORS) {
          List<String> cells = cellsOf(text, separator);
          if (cells.size() > 1 && isHeader.test(cells.stream().map(CsvReader::key).toList())) {
            return new CsvReader(file, separator, line, cells);
          }
        }
      }
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    }
    throw new BadInputException(file + ": expected a header with " + expected);
  }

  /** What two spellings of one name have in common. */
  static String key(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return NAME_GAPS.trimAndCollapseFrom(composed, '_').toLowerCase(Locale.ROOT);
  }

  List<String> header() {
    return header;
  }

  char separator() {
    return separator;
  }

  /** The position of a column, or -1. */
  int column(String name) {
    int first = keys.indexOf(key(name));
    require(first == keys.lastIndexOf(key(name)), "%s: two columns are named '%s'", file, name);
    return first;
  }

  /** The line of the row that is being read. */
  int line() {
    return line;
  }

  int repeatedHeaders() {
    return repeatedHeaders;
  }

  /** Shows each row to {@code action}, and adds the file and line to a fault that it throws. */
  void forEachRow(Consumer<List<String>> action) {
    try (BufferedReader in = Files.newBufferedReader(file)) {
      for (int skipped = 0; skipped < headerLine; skipped++) {
        in.readLine();
      }
      CsvParser parser = CSV.createParser(in);
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      while (parser.nextToken() == JsonToken.START_ARRAY) {
        line = headerLine + parser.currentLocation().getLineNr();
        accept(restOfRow(parser), action);
      }
    } catch (JsonProcessingException e) {
      throw new BadInputException(e.getOriginalMessage(), e).in(file + ": line " + line);
    } catch (IOException e) {
      throw BadInputException.unusable(file, e);
    } catch (BadInputException e) {
      throw e.in(file + ": line " + line);
    }
  }

  /** The cell of a row, which is empty if the row stops short of it or the column is absent. */
  static String cell(List<String> row, int column) {
    return column >= 0 && column < row.size() ? row.get(column) : "";
  }

  private void accept(List<String> row, Consumer<List<String>> action) {
    if (row.equals(header)) {
      repeatedHeaders++;
    } else if (!row.isEmpty()) {
      require(
          row.size() <= header.size(),
          "%d cells, but the header has %d",
          row.size(),
          header.size());
      action.accept(row);
    }
  }

  private static List<String> cellsOf(String text, char separator) throws IOException {
    try (CsvParser parser = CSV.createParser(CharMatcher.is('\uFEFF').trimLeadingFrom(text))) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator));
      return parser.nextToken() == JsonToken.START_ARRAY ? restOfRow(parser) : List.of();
    } catch (JsonProcessingException quotesDoNotFitThisSeparator) {
      return List.of();
    }
  }

  private static List<String> restOfRow(CsvParser parser) throws IOException {
    List<String> cells = new ArrayList<>();
    while (parser.nextToken() == JsonToken.VALUE_STRING) {
      cells.add(PADDING.trimFrom(parser.getText()));
    }
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
    return cells;
  }
}
