package io.lutra.data;

import io.lutra.feature.CounterSettings;
import java.util.List;
import java.util.function.Consumer;

/** Labelled examples in the user's files. */
public interface LabelledData {
  List<String> columns();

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
