package io.lutra.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.feature.CounterSettings;
import io.lutra.feature.Feature;
import io.lutra.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  @TempDir Path folder;

  @BeforeEach
  void writeCaptures() throws IOException {
    TinyCapture.transfer(folder.resolve("a.pcap"), 3);
    TinyCapture.flood(folder.resolve("b.pcap"), 2);
    Files.writeString(folder.resolve("a.csv"), "Frame;Label\r\n2.0;Scan\r\n\r\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "capture,label,frame_labels\na.pcap,normal,a.csv\nb.pcap,dos,\n",
        "\uFEFFCapture;Label;Frame Labels\r\na.pcap;Benign;a.csv\r\nb.pcap;DoS\r\n;;\r\n",
        "sep=\t\nlabel\tcapture\tframe_labels\nnormal\ta.pcap\ta.csv\ndos\tb.pcap\t",
        "Our \"lab, May\n\n\"capture\", \"label\" ,frame_labels,note,\n a.pcap , normal ,a.csv,\"x,\ny\"\nb.pcap,dos",
        "capture,label,frame_labels\ra.pcap,normal,a.csv\rcapture,label,frame_labels\rb.pcap,dos,\r"
      })
  void readsAManifestHoweverItWasSaved(String text) throws IOException {
    Manifest manifest = read(text);

    assertThat(manifest.classes()).containsExactly("normal", "dos", "scan");
    assertThat(manifest.captures())
        .containsExactly(
            new Manifest.Capture(folder.resolve("a.pcap"), "normal", Map.of(2L, "scan")),
            new Manifest.Capture(folder.resolve("b.pcap"), "dos", Map.of()));
  }

  @Test
  void labelsEachFrameAndCountsEachCaptureAfresh() throws IOException {
    List<Dataset.Row> rows =
        read("capture,label,frame_labels\na.pcap,normal,a.csv\na.pcap,dos,")
            .dataset(CounterSettings.DEFAULT)
            .rows();

    assertThat(rows).extracting(Dataset.Row::label).containsExactly(0, 2, 0, 1, 1, 1);
    assertThat(rows).extracting(Dataset.Row::group).containsExactly(0, 0, 0, 1, 1, 1);
    assertThat(rows)
        .extracting(row -> row.values()[Feature.FLOW_PACKETS.ordinal()])
        .containsExactly(1, 2, 3, 1, 2, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "file,label/a.pcap,dos|expected a header with columns capture and label",
        "capture,label|lists no captures",
        "title/capture,label//a.pcap,dos/c.pcap,dos|line 5: ",
        "capture,label/c.pcap,dos|c.pcap: no such file",
        "capture,label/a.pcap,|line 2: the label is empty",
        "capture,label/a.pcap,dos,x|3 cells, but the header has 2",
        "capture,label,label/a.pcap,dos,x|two columns are named 'label'",
        "capture,label,frame_label/a.pcap,dos,a.csv|did you mean 'frame_labels'",
        "capture,label/\"a.pcap,dos|line 2: Missing closing quote"
      })
  void namesThePlaceAndTheCause(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("manifest.csv", message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0,dos|counted from 1",
        "1.000,dos|must be plain digits",
        "1,dos/1,scan|labelled both 'dos' and 'scan'",
        "4,dos|has 3 frames, but its frame labels go up to 4"
      })
  void refusesFrameLabelsThatCannotBeMeant(String lines, String message) throws IOException {
    Files.writeString(folder.resolve("a.csv"), "frame,label\n" + lines.replace('/', '\n'));

    assertThatThrownBy(
            () ->
                read("capture,label,frame_labels\na.pcap,normal,a.csv")
                    .dataset(CounterSettings.DEFAULT))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesMoreClassesThanASwitchHolds() {
    var text = new StringBuilder("capture,label\n");
    for (int attack = 1; attack <= 16; attack++) {
      text.append("a.pcap,attack").append(attack).append('\n');
    }

    assertThatThrownBy(() -> read(text.toString()))
        .hasMessageContaining("line 17: 'attack16' is one class too many");
  }

  private Manifest read(String text) throws IOException {
    return Manifest.read(Files.writeString(folder.resolve("manifest.csv"), text));
  }
}
