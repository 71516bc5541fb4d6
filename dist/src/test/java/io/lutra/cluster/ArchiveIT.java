package io.lutra.cluster;

import static io.lutra.testing.SharedData.PROJECT_ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.lutra.input.Json;
import io.lutra.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, and the launcher in it and in a fresh clone. */
class ArchiveIT {
  /** ND4J's renamed Guava leaves these as they were: annotations, and a table of domain names. */
  private static final String HARMLESS = "(javax/annotation|com/google/thirdparty/publicsuffix)/.*";

  @TempDir Path folder;

  @Test
  void theJobJarAndLibFolderOverlapNeitherEachOtherNorFlink() throws Exception {
    Archive archive = Archive.get();
    Set<String> job = classes(List.of(archive.jobJar()));
    Set<String> lib = classes(archive.jarsForFlinkLib());
    Set<String> flink = classes(archive.flinksOwnJars());

    assertThat(Sets.intersection(job, lib)).isEmpty();
    // A jar in lib/ comes before Flink's own on the class path, and would replace its classes.
    assertThat(Sets.intersection(lib, flink)).isEmpty();
    // Kafka's client keeps its own compression libraries. Flink's renamed YAML parser leaves two
    // classes for later JVMs as they were.
    assertThat(Sets.intersection(job, flink))
        .allMatch(name -> name.matches("(net/jpountz|org/xerial|META-INF/versions)/.*"));
    assertThat(job).noneMatch(name -> name.matches("(kafka|scala|picocli|org/slf4j)/.*"));
    assertThat(lib).contains("org/nd4j/linalg/factory/Nd4j.class");
  }

  @Test
  void twoFirstRunsThroughALinkPrintOnlyTheirResults() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("lutra"), launcher());
    try (Child first = Child.start(folder, link, "--version");
        Child second = Child.start(folder, link, "--help")) {
      assertThat(first.result().succeeded()).matches("Lutra [\\d.]+\n");
      assertThat(second.result().succeeded()).startsWith("Usage: lutra").contains("  bench ");
    }
    assertThat(Archive.list(Archive.get().root().resolve(".cache")))
        .singleElement()
        .satisfies(classes -> assertThat(classes).hasExtension("jsa").isNotEmptyFile());
  }

  @Test
  void aSpoiltClassArchiveAndAJvmWarningStayOffStandardOutput() throws Exception {
    Path spoilt = Files.writeString(folder.resolve("spoilt.jsa"), "not an archive");
    // A young generation as large as the heap draws a warning from the collector.
    String options = "-XX:SharedArchiveFile=" + spoilt + " -Xmx64m -Xmn64m";
    Child.Result result =
        new Child("lutra", folder, Map.of("JAVA_OPTS", options), List.of(launcher(), "--version"))
            .result();
    assertThat(result.succeeded()).matches("Lutra [\\d.]+\n");
    assertThat(result.err()).contains("[warning]");
  }

  @Test
  @Tag("extended")
  void theArchiveRunsTheDemoInALaptopsMemory() throws Exception {
    assertDemoRuns(launcher());
  }

  @Test
  @Tag("extended")
  void aFreshCloneBuildsOnceAndRunsTheDemo() throws Exception {
    assumeTrue(Files.exists(PROJECT_ROOT.resolve(".git")), "this is not a git checkout");
    Child.run(folder, Programs.find("git"), "clone", PROJECT_ROOT.toUri(), "a clone").succeeded();
    Path launcher = folder.resolve("a clone/lutra");
    try (Child first = Child.start(folder, launcher, "--version");
        Child second = Child.start(folder, launcher, "--version")) {
      List<Child.Result> results = List.of(first.result(), second.result());
      assertThat(results).map(Child.Result::succeeded).allMatch(out -> out.matches("Lutra .*\n"));
      assertThat(results).filteredOn(result -> result.err().contains("Building")).hasSize(1);
    }
    assertDemoRuns(launcher);
  }

  private void assertDemoRuns(Path launcher) throws Exception {
    String printed =
        new Child(
                "demo",
                folder,
                Map.of("JAVA_OPTS", "-XX:MaxRAM=8g"),
                List.of(launcher, "demo", "--duration", "20s", "--json"))
            .result()
            .succeeded();
    JsonNode summary = Json.MAPPER.readTree(printed);
    assertThat(summary.path("modelsInstalled").asInt()).isPositive();
    assertThat(summary.path("packetsInspected").asLong()).isPositive();
  }

  private static Path launcher() throws Exception {
    return Archive.get().root().resolve("lutra");
  }

  private static Set<String> classes(List<Path> jars) throws IOException {
    Set<String> names = new HashSet<>();
    for (Path jar : jars) {
      try (var zip = new ZipFile(jar.toFile())) {
        zip.stream()
            .map(ZipEntry::getName)
            .filter(name -> name.endsWith(".class") && !name.endsWith("module-info.class"))
            .filter(name -> !name.matches(HARMLESS))
            .forEach(names::add);
      }
    }
    return names;
  }
}
