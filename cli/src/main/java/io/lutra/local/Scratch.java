package io.lutra.local;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.LoggerFactory;

/** A temporary folder that goes when it is closed, or when the process is interrupted. */
public final class Scratch implements AutoCloseable {
  private final Path folder;
  private final Thread cleaner = new Thread(this::delete);

  public Scratch() throws IOException {
    folder = Files.createTempDirectory("lutra-");
    Runtime.getRuntime().addShutdownHook(cleaner);
  }

  public Path resolve(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleaner);
    delete();
  }

  private void delete() {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      LoggerFactory.getLogger(Scratch.class).warn("Could not remove all of {}", folder);
    }
  }
}
