package io.lutra.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The public data sets, which are not part of the project. */
public final class SharedData {
  public static final Path PROJECT_ROOT = Path.of(System.getProperty("lutra.root", ".."));

  private SharedData() {}

  /** A path within the data folder. The calling test is skipped when it is absent. */
  public static Path path(String relative) {
    Path folder =
        PROJECT_ROOT.resolve(System.getenv().getOrDefault("LUTRA_DATA", "../shared/data"));
    Path path = folder.resolve(relative).normalize();
    assumeTrue(Files.exists(path), path + " is absent; set LUTRA_DATA");
    return path;
  }
}
