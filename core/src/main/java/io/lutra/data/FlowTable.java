package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.input.Suggestions;
import io.lutra.model.Catalogue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** CSV files with a row for each flow and a column for its class. */
public final class FlowTable implements LabelledData {
  /** In the order in which they are tried. Those not chosen would give the answer away. */
  private static final List<String> CLASS_COLUMNS =
      List.of("label", "class", "attack_cat", "cat", "sub_cat", "attack");

  /** These name one run, so a model that reads them fails on the next. */
  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "|unnamed:_\\d+|(flow_)?id|timestamp|(src|dst|source|destination)_?(ip|addr)");

  /** Keeps a flow's column apart from the switch feature of that name, whose encoding differs. */
  private static final String FLOW_SUFFIX = " (flow)";

  /**
   * @param normalClass the label of benign rows, if it is not "normal", "benign" or "0"
   * @param features the columns to read, spelt as a model has them; or none, to read all that suit
   */
  public record Options(
      Optional<String> classColumn,
      List<String> ignored,
      Optional<String> normalClass,
      List<String> features) {
    public static final Options DEFAULT =
        new Options(Optional.empty(), List.of(), Optional.empty(), List.of());
  }

  private final Options options;
  private final ClassNames classNames = new ClassNames();
  private final List<String> notes = new ArrayList<>();
  private final List<int[]> values = new ArrayList<>();
  private final List<String> labels = new ArrayList<>();
  private List<String> columns;
  private int unlabelled;

  private FlowTable(Options options) {
    this.options = options;
    this.columns = options.features();
  }

  /** Reads files of the same columns, in any order of columns, as one table. */
  public static FlowTable read(List<Path> files, Options options) {
    var table = new FlowTable(options);
    files.forEach(table::add);
    if (options.normalClass().isPresent()) {
      require(
          table.labels.contains(Catalogue.NORMAL),
          "no row has the class '%s'; the classes are %s",
          options.normalClass().get(),
          table.classNames.attacks());
    }
    return table;
  }

  static List<String> classColumns(Options options) {
    return options.classColumn().map(name -> List.of(CsvReader.key(name))).orElse(CLASS_COLUMNS);
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public List<String> classes() {
    return classNames.names();
  }

  @Override
  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Equal rows are one group, so that no copy of a held-out row is trained on. */
  @Override
  public void forEachRow(CounterSettings counters, Consumer<Dataset.Row> action) {
    List<String> classes = classes();
    for (int i = 0; i < values.size(); i++) {
      action.accept(
          new Dataset.Row(
              values.get(i), classes.indexOf(labels.get(i)), 1, Arrays.hashCode(values.get(i))));
    }
  }

  private void add(Path file) {
    List<String> wanted = classColumns(options);
    var csv =
        CsvReader.open(
            file,
            keys -> keys.stream().anyMatch(wanted::contains),
            "a column named " + wanted.get(0));
    int classColumn =
        wanted.stream().mapToInt(csv::column).filter(at -> at >= 0).findFirst().orElseThrow();
    if (columns.isEmpty()) {
      columns = featuresOf(file, csv.header(), csv.header().get(classColumn));
    }
    int[] positions =
        columns.stream().mapToInt(name -> csv.column(name.replace(FLOW_SUFFIX, ""))).toArray();
    List<String> missing =
        columns.stream()
            .filter(name -> Feature.COLUMNS.contains(name) || positions[columns.indexOf(name)] < 0)
            .toList();
    require(missing.isEmpty(), "%s: this flow table lacks the features %s", file, missing);
    List<FlowColumn> readers =
        columns.stream().map(name -> new FlowColumn(name, csv.separator())).toList();
    int before = values.size();
    unlabelled = 0;
    csv.forEachRow(
        row -> add(row, CsvReader.cell(row, classColumn), positions, readers, csv.line()));
    require(values.size() > before, "%s: holds no labelled rows", file);
    if (unlabelled + csv.repeatedHeaders() > 0) {
      notes.add(
          String.format(
              "%s: skipped %s rows with no class and %s repeated headers",
              file, unlabelled, csv.repeatedHeaders()));
    }
    int blanks = readers.stream().mapToInt(FlowColumn::missing).sum();
    if (blanks > 0) {
      notes.add(file + ": " + blanks + " empty or NaN cells count as a value of their own");
    }
  }

  private void add(
      List<String> row, String label, int[] positions, List<FlowColumn> readers, int line) {
    if (label.isEmpty()) {
      unlabelled++;
      return;
    }
    int[] encoded = new int[positions.length];
    Arrays.setAll(encoded, i -> readers.get(i).encode(CsvReader.cell(row, positions[i]), line));
    values.add(encoded);
    labels.add(classNames.add(className(label)));
  }

  private String className(String label) {
    String name = withoutZeroDecimals(label);
    if (options.normalClass().isPresent()) {
      return name.equalsIgnoreCase(withoutZeroDecimals(options.normalClass().get()))
          ? Catalogue.NORMAL
          : name;
    }
    String note = "class 0 is taken as normal; --normal-class names another";
    if (name.equals("0") && !notes.contains(note)) {
      notes.add(note);
    }
    return name.equals("0") ? Catalogue.NORMAL : name;
  }

  private static String withoutZeroDecimals(String label) {
    return label.endsWith("0") ? label.replaceFirst("^(\\d+)[.,]0+$", "$1") : label;
  }

  private List<String> featuresOf(Path file, List<String> header, String classColumn) {
    List<String> keys = header.stream().map(CsvReader::key).toList();
    for (String name : options.ignored()) {
      require(
          keys.contains(CsvReader.key(name)),
          "%s: no column '%s' to ignore; %s",
          file,
          name,
          Suggestions.forName(name, header));
    }
    List<String> asked =
        Stream.concat(options.ignored().stream(), Stream.of(classColumn))
            .map(CsvReader::key)
            .toList();
    List<String> features = new ArrayList<>();
    List<String> unsuited = new ArrayList<>();
    for (String name : header) {
      String key = CsvReader.key(name);
      if (asked.contains(key)) {
        continue;
      }
      if (CLASS_COLUMNS.contains(key) || IDENTIFIER.matcher(key).matches()) {
        unsuited.add("'" + name + "'");
      } else {
        features.add(Feature.COLUMNS.contains(name) ? name + FLOW_SUFFIX : name);
      }
    }
    require(!features.isEmpty(), "%s: no column is left to learn from", file);
    if (!unsuited.isEmpty()) {
      notes.add("left out, as they name the run or the answer: " + String.join(", ", unsuited));
    }
    return List.copyOf(features);
  }
}
