package io.lutra.testing;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Outside programs that some tests need. */
public final class Programs {
  private Programs() {}

  /** Finds a program on PATH. The calling test is skipped when it is absent. */
  public static String find(String name) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .map(Path::toString)
        .orElseGet(() -> abort(name + " is not on PATH"));
  }
}
