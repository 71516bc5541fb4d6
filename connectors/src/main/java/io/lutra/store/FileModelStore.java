package io.lutra.store;

import io.lutra.input.BadInputException;
import io.lutra.messages.Envelopes;
import io.lutra.model.Catalogue;
import io.lutra.model.CatalogueFormat;
import io.lutra.rollout.ModelStore;
import io.lutra.rollout.RolloutState;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/**
 * A model store in a folder of any Flink file system. Files are numbered and never rewritten, since
 * not every file system can replace one atomically.
 */
public final class FileModelStore implements ModelStore {
  private static final int ROLLOUT_FILES_KEPT = 3;

  private record Series(String prefix, String suffix) {
    String file(long number) {
      return String.format(Locale.ROOT, "%s%010d%s", prefix, number, suffix);
    }

    Pattern pattern() {
      return Pattern.compile(prefix + "(\\d{10})" + Pattern.quote(suffix));
    }
  }

  private static final Series CATALOGUES = new Series("catalogue-", ".lutra");
  private static final Series ROLLOUTS = new Series("rollout-", ".json");

  private final Path folder;

  public FileModelStore(String uri) {
    folder = new Path(uri);
  }

  @Override
  public NavigableSet<Long> versions() throws IOException {
    return numbers(CATALOGUES);
  }

  @Override
  public Catalogue load(long version) throws IOException {
    return read(CATALOGUES.file(version), CatalogueFormat::decode);
  }

  @Override
  public void save(long version, Catalogue catalogue) throws IOException {
    write(CATALOGUES.file(version), CatalogueFormat.encode(catalogue));
  }

  @Override
  public void delete(long version) throws IOException {
    remove(CATALOGUES.file(version));
  }

  @Override
  public Optional<RolloutState> loadRollout() throws IOException {
    NavigableSet<Long> numbers = numbers(ROLLOUTS);
    return numbers.isEmpty()
        ? Optional.empty()
        : Optional.of(
            read(
                ROLLOUTS.file(numbers.last()), bytes -> Envelopes.read(bytes, RolloutState.class)));
  }

  @Override
  public void saveRollout(RolloutState state) throws IOException {
    NavigableSet<Long> numbers = numbers(ROLLOUTS);
    long next = numbers.isEmpty() ? 1 : numbers.last() + 1;
    for (long old : numbers.headSet(next - ROLLOUT_FILES_KEPT, true)) {
      remove(ROLLOUTS.file(old));
    }
    write(ROLLOUTS.file(next), Envelopes.write(state));
  }

  private NavigableSet<Long> numbers(Series series) throws IOException {
    NavigableSet<Long> numbers = new TreeSet<>();
    FileSystem files = folder.getFileSystem();
    FileStatus[] listing = files.exists(folder) ? files.listStatus(folder) : new FileStatus[0];
    if (listing == null) {
      throw new IOException("cannot list " + folder);
    }
    Pattern pattern = series.pattern();
    for (FileStatus file : listing) {
      Matcher name = pattern.matcher(file.getPath().getName());
      if (name.matches()) {
        numbers.add(Long.parseLong(name.group(1)));
      }
    }
    return numbers;
  }

  private <T> T read(String name, Function<byte[], T> decoder) throws IOException {
    var file = new Path(folder, name);
    try (InputStream in = folder.getFileSystem().open(file)) {
      return decoder.apply(in.readAllBytes());
    } catch (BadInputException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  private void write(String name, byte[] content) throws IOException {
    FileSystem files = folder.getFileSystem();
    var partial = new Path(folder, "." + UUID.randomUUID() + ".partial");
    var whole = new Path(folder, name);
    try {
      try (FSDataOutputStream out = files.create(partial, FileSystem.WriteMode.NO_OVERWRITE)) {
        out.write(content);
        out.sync();
      }
      if (files.exists(whole) || !files.rename(partial, whole)) {
        throw new IOException("cannot create " + whole + "; is another job using this store?");
      }
    } finally {
      files.delete(partial, false);
    }
  }

  private void remove(String name) throws IOException {
    folder.getFileSystem().delete(new Path(folder, name), false);
  }
}
