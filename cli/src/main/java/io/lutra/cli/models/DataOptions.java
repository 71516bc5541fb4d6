package io.lutra.cli.models;

import io.lutra.data.FlowTable;
import io.lutra.data.LabelledData;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Option;

/** How to read a flow table. */
final class DataOptions {
  static final String DATA = "A capture manifest, or flow tables with the same columns.";

  @Option(
      names = "--class-column",
      paramLabel = "COLUMN",
      description = "A flow table's class column, if it is not 'label'.")
  private @Nullable String classColumn;

  @Option(
      names = "--ignore",
      paramLabel = "COLUMN",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description = "Flow table columns not to learn from.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--normal-class",
      paramLabel = "LABEL",
      description = "A flow table's benign class, if it is not 'normal', 'benign' or 0.")
  private @Nullable String normalClass;

  /**
   * @param features the columns that are needed, or none for all
   */
  LabelledData read(List<Path> files, List<String> features, PrintWriter err) {
    var options =
        new FlowTable.Options(
            Optional.ofNullable(classColumn), ignored, Optional.ofNullable(normalClass), features);
    LabelledData data = LabelledData.read(files, options);
    data.notes().forEach(err::println);
    return data;
  }
}
