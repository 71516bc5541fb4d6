package io.lutra.cluster;

import io.lutra.local.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The built archive, unpacked outside the checkout. */
record Archive(Path root) {
  /** The jars in the archive's lib/ whose classes Flink's own distribution also has. */
  private static final String FLINK_JARS =
      "(flink-(?!connector-kafka)|commons-(cli|collections-3|compress|io|lang3|math3|text)"
          + "|async-profiler|javassist|jsr305|kryo|lz4|minlog|objenesis|reflectasm"
          + "|snakeyaml-engine|snappy).*";

  private static Archive unpacked;

  static synchronized Archive get() throws Exception {
    if (unpacked == null) {
      // It goes when the JVM ends.
      Path folder = Files.createDirectory(new Scratch().resolve("with space"));
      Child.run(folder, "tar", "-xf", System.getProperty("lutra.archive")).succeeded();
      unpacked = new Archive(list(folder).get(0));
    }
    return unpacked;
  }

  Path jobJar() {
    return root.resolve("flink/lutra-job.jar");
  }

  List<Path> jarsForFlinkLib() throws IOException {
    return list(root.resolve("flink/lib"));
  }

  List<Path> flinksOwnJars() throws IOException {
    return jars(FLINK_JARS);
  }

  List<Path> jars(String namePattern) throws IOException {
    return list(root.resolve("lib")).stream()
        .filter(jar -> jar.getFileName().toString().matches(namePattern))
        .toList();
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
