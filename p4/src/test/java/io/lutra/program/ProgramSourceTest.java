package io.lutra.program;

import static io.lutra.pipeline.RandomModels.EVERY_KIND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lutra.input.BadInputException;
import io.lutra.model.Layouts;
import io.lutra.model.NetworkShape;
import io.lutra.pipeline.Pipeline;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ProgramSourceTest {
  private static final Path PROGRAMS = SharedData.PROJECT_ROOT.resolve("p4/programs");
  private static final String REWRITE = "lutra.rewritePrograms";

  @Test
  void theDefaultLayoutsProgramsAreCurrent() throws IOException {
    var expected = new TreeMap<String, String>();
    for (Architecture architecture : Architecture.values()) {
      expected.putAll(ProgramSource.files(architecture.pipeline(Layouts.DEFAULT), architecture));
    }
    expected.remove(ProgramSource.MAIN_FILE);
    if (Boolean.getBoolean(REWRITE)) {
      MoreFiles.deleteDirectoryContents(
          Files.createDirectories(PROGRAMS), RecursiveDeleteOption.ALLOW_INSECURE);
      for (String name : expected.keySet()) {
        MoreFiles.createParentDirectories(PROGRAMS.resolve(name));
        Files.writeString(PROGRAMS.resolve(name), expected.get(name));
      }
    }

    var found = new TreeMap<String, String>();
    try (var files = Files.walk(PROGRAMS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        found.put(PROGRAMS.relativize(file).toString(), Files.readString(file));
      }
    }
    assertThat(found.equals(expected))
        .as("p4/programs is current; if not, run this test with -D" + REWRITE)
        .isTrue();
  }

  @Test
  void aPrunedConnectionHasNoMultiplication() {
    var files = ProgramSource.files(Pipeline.of(EVERY_KIND), Architecture.V1MODEL);
    for (String model : List.of("dense", "pruned")) {
      String masks =
          ((NetworkShape) EVERY_KIND.shape(model))
              .layers().stream().flatMap(mask -> mask.rows().stream()).toList().toString();
      assertThat(CharMatcher.is('*').countIn(files.get("shared/models/" + model + ".p4")))
          .isEqualTo(CharMatcher.is('1').countIn(masks));
    }
  }

  @Test
  void tofinoHoldsCascadesOnly() {
    assertThat(Architecture.TNA.pipeline(EVERY_KIND).residentModels()).containsExactly("cascade");
    assertThatThrownBy(() -> ProgramSource.files(Pipeline.of(EVERY_KIND), Architecture.TNA))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("'dense' is a network");
  }
}
