package io.lutra.p4runtime.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramFilesTest {
  private static final String NEWER =
      """
      # proto-file: p4/config/v1/p4info.proto
      tables {
        preamble { id: 33554433 name: "lutra.live" }
        initial_default_action { action_id: 16777217 arguments { param_id: 1 value: "\\000" } }
        size: 1
        has_initial_entries: true
      }
      """;

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void fieldsOfALaterP4RuntimeAreSkipped(String lineEnd) throws IOException {
    Path file = write("p4info.txtpb", NEWER.replace("\n", lineEnd));

    assertThat(ProgramFiles.p4info(file).getTables(0).getSize()).isEqualTo(1);
  }

  @Test
  void theCookieDependsOnBothFilesAndNotOnComments() throws IOException {
    long cookie = cookie(NEWER, "a");

    assertThat(cookie(NEWER + "# again", "a")).isEqualTo(cookie);
    assertThat(cookie(NEWER, "b")).isNotEqualTo(cookie);
    assertThat(cookie(NEWER.replace("size: 1", "size: 2"), "a")).isNotEqualTo(cookie);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"header_types\": []}", "tables { preamble {"})
  void anotherKindOfFileIsNamed(String text) throws IOException {
    Path file = write("wrong.txt", text);

    assertThatThrownBy(() -> ProgramFiles.p4info(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(file + ": ");
  }

  private long cookie(String p4info, String binary) throws IOException {
    return ProgramFiles.read(write("p4info", p4info), write("binary", binary))
        .getCookie()
        .getCookie();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
