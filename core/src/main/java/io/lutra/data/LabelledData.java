package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import io.lutra.feature.CounterSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Labelled examples in the user's files. */
public interface LabelledData {
  /** Reads one capture manifest, or flow tables, told apart by their header. */
  static LabelledData read(List<Path> files, FlowTable.Options flowOptions) {
    List<String> classColumns = FlowTable.classColumns(flowOptions);
    var first =
        CsvReader.open(
            files.get(0),
            keys ->
                keys.contains(Manifest.CAPTURE) || keys.stream().anyMatch(classColumns::contains),
            "columns capture and label (a manifest), or a column named "
                + classColumns.get(0)
                + " (a flow table; see --class-column)");
    if (first.column(Manifest.CAPTURE) < 0) {
      return FlowTable.read(files, flowOptions);
    }
    require(files.size() == 1, "%s is a manifest, so it must be the only data file", files.get(0));
    require(
        flowOptions.classColumn().isEmpty()
            && flowOptions.ignored().isEmpty()
            && flowOptions.normalClass().isEmpty(),
        "%s is a manifest, and --class-column, --ignore and --normal-class are for flow tables",
        files.get(0));
    return Manifest.read(files.get(0));
  }

  List<String> columns();

  /** What the user should know about how the files were read. */
  default List<String> notes() {
    return List.of();
  }

  /** Names by class id, "normal" first. */
  List<String> classes();

  /** Streams every example. Features that a switch counts are counted with these settings. */
  void forEachRow(CounterSettings counters, Consumer<Dataset.Row> action);

  /** The examples in memory: all of them, or a weighted sample where they are very many. */
  default Dataset dataset(CounterSettings counters) {
    var sample = new RowSample(RowSample.MAX_ROWS);
    forEachRow(counters, sample::add);
    return new Dataset(columns(), classes(), sample.rows());
  }
}
