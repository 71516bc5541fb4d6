package io.lutra.data;

import static io.lutra.input.BadInputException.require;

import com.google.common.primitives.Longs;
import io.lutra.capture.CaptureReader;
import io.lutra.capture.Frame;
import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.feature.FeatureExtractor;
import io.lutra.input.BadInputException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A CSV list of labelled captures.
 *
 * @param classes "normal", then the attacks in alphabetical order
 */
public record Manifest(List<Capture> captures, List<String> classes) implements LabelledData {
  static final String CAPTURE = "capture";
  private static final String LABEL = "label";
  private static final String FRAME = "frame";
  private static final String FRAME_LABELS = "frame_labels";

  /** A capture whose frames all have {@code label}, but for those in {@code frameLabels}. */
  public record Capture(Path file, String label, Map<Long, String> frameLabels) {
    /** The class name of a frame, counted from 1. */
    public String labelOf(long frameNumber) {
      return frameLabels.getOrDefault(frameNumber, label);
    }
  }

  public static Manifest read(Path file) {
    var csv =
        CsvReader.open(
            file, keys -> keys.containsAll(List.of(CAPTURE, LABEL)), "columns capture and label");
    int capture = csv.column(CAPTURE);
    int label = csv.column(LABEL);
    int frameLabels = csv.column(FRAME_LABELS);
    for (String name : csv.header()) {
      // Other columns are the user's notes, but a misspelt one would silently lose labels.
      require(
          frameLabels >= 0 || !CsvReader.key(name).startsWith(FRAME),
          "%s: unknown column '%s'; did you mean '%s'?",
          file,
          name,
          FRAME_LABELS);
    }
    var classes = new ClassNames();
    List<Capture> captures = new ArrayList<>();
    csv.forEachRow(
        row -> {
          String labels = CsvReader.cell(row, frameLabels);
          captures.add(
              new Capture(
                  beside(file, CsvReader.cell(row, capture)),
                  classes.add(CsvReader.cell(row, label)),
                  labels.isEmpty() ? Map.of() : readFrameLabels(beside(file, labels), classes)));
        });
    require(!captures.isEmpty(), "%s: lists no captures", file);
    return new Manifest(List.copyOf(captures), classes.names());
  }

  @Override
  public List<String> columns() {
    return Feature.COLUMNS;
  }

  /** Each capture is a group, and starts with empty counters. */
  @Override
  public void forEachRow(CounterSettings counters, Consumer<Dataset.Row> action) {
    for (int group = 0; group < captures.size(); group++) {
      Capture capture = captures.get(group);
      var extractor = new FeatureExtractor(counters, Feature.ALL);
      try (var reader = CaptureReader.open(capture.file())) {
        Frame frame = reader.frame();
        while (reader.next()) {
          int[] values = extractor.extract(frame.headers, frame.timeNanos).clone();
          int label = classes.indexOf(capture.labelOf(frame.number));
          action.accept(new Dataset.Row(values, label, 1, group));
        }
        long lastLabelled = capture.frameLabels().keySet().stream().reduce(0L, Math::max);
        require(
            lastLabelled <= frame.number,
            "%s has %d frames, but its frame labels go up to %d",
            capture.file(),
            frame.number,
            lastLabelled);
      }
    }
  }

  private static Path beside(Path manifest, String name) {
    require(!name.isEmpty(), "the capture is empty");
    try {
      Path file = manifest.resolveSibling(name.replace('\\', '/'));
      require(Files.isRegularFile(file), "%s: no such file", file);
      return file;
    } catch (InvalidPathException e) {
      throw new BadInputException("'" + name + "' is not a path: " + e.getReason(), e);
    }
  }

  private static Map<Long, String> readFrameLabels(Path file, ClassNames classes) {
    var csv =
        CsvReader.open(
            file, keys -> keys.containsAll(List.of(FRAME, LABEL)), "columns frame and label");
    int frameColumn = csv.column(FRAME);
    int labelColumn = csv.column(LABEL);
    Map<Long, String> labels = new HashMap<>();
    csv.forEachRow(
        row -> {
          long frame = frameNumber(CsvReader.cell(row, frameColumn));
          String label = classes.add(CsvReader.cell(row, labelColumn));
          String earlier = labels.put(frame, label);
          require(
              earlier == null || earlier.equals(label),
              "frame %d is labelled both '%s' and '%s'",
              frame,
              earlier,
              label);
        });
    return labels;
  }

  private static long frameNumber(String cell) {
    // A spreadsheet may add decimals. Three zeros could as well be thousands, so they are refused.
    boolean zeroDecimals = cell.endsWith("0") && cell.matches("\\d+[.,]00?");
    Long frame = Longs.tryParse(zeroDecimals ? cell.replaceFirst("[.,].*", "") : cell);
    if (frame == null || frame < 1) {
      throw new BadInputException("frame '" + cell + "' must be plain digits, counted from 1");
    }
    return frame;
  }
}
