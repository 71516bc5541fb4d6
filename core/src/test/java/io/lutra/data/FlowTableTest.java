package io.lutra.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.lutra.feature.CounterSettings;
import io.lutra.input.BadInputException;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowTableTest {
  private static final String CLEAN =
      "Rate,Proto,Label\n1.5,tcp,Benign\nInfinity,udp,Hulk\nNaN,tcp,Hulk\n-2e3,udp,Benign\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        CLEAN,
        "\uFEFF Rate ; Proto ; Label\r\n1,5;TCP;BENIGN\r\ninf;udp;hulk\r\n;tcp;Hulk\r\n-2000;udp;normal\r\n",
        "Export\n\nid\tRate\tProto\tLabel\n1\t1.50\ttcp\t0\n2\t+Inf\tudp\tHulk\nid\tRate\tProto\tLabel\n3\tn/a\ttcp\tHulk\n4\t-2E3\tudp\t0.0\n5\t7\tudp\t\n"
      })
  void readsATableHoweverItWasSaved(String text) throws IOException {
    Dataset data = read(FlowTable.Options.DEFAULT, text).dataset(CounterSettings.DEFAULT);

    assertThat(data.columns()).containsExactly("Rate", "Proto");
    assertThat(data.classes()).containsExactly("normal", "hulk");
    assertThat(data.rows()).extracting(Dataset.Row::label).containsExactly(0, 1, 1, 0);
    assertThat(data.rows())
        .extracting(Dataset.Row::values)
        .containsExactly(
            new int[] {Values.ofNumber(1.5), Values.ofText("tcp")},
            new int[] {Values.ofNumber(Double.POSITIVE_INFINITY), Values.ofText("udp")},
            new int[] {Values.MISSING, Values.ofText("tcp")},
            new int[] {Values.ofNumber(-2000), Values.ofText("udp")});
  }

  @Test
  void saysWhatItSkippedAndLeftOut() throws IOException {
    var options =
        new FlowTable.Options(
            Optional.of("Attack_Cat"), List.of("b"), Optional.of("ok"), List.of());
    String header = "Timestamp,a,b,attack_cat,label\n";

    LabelledData data = read(options, header + "x,1,2,OK,0\n" + header + "x,,2,dos,1\nx,1,2,,1\n");

    assertThat(data.columns()).containsExactly("a");
    assertThat(data.classes()).containsExactly("normal", "dos");
    assertThat(String.join("\n", data.notes()))
        .contains(
            "'Timestamp', 'label'",
            "skipped 1 rows with no class and 1 repeated headers",
            "1 empty or NaN cells");
  }

  @Test
  void joinsFilesWhoseColumnsDifferInOrderAndCase() throws IOException {
    List<Dataset.Row> rows =
        read(FlowTable.Options.DEFAULT, CLEAN, "label,proto,RATE\nslow,tcp,1.5\n")
            .dataset(CounterSettings.DEFAULT)
            .rows();

    assertThat(rows.get(4).values()).isEqualTo(rows.get(0).values());
    assertThat(rows.get(4).group()).isEqualTo(rows.get(0).group());
  }

  @Test
  void neverPassesAColumnOffAsASwitchFeature() throws IOException {
    assertThat(read(FlowTable.Options.DEFAULT, "dst_port,label\n80,dos\n").columns())
        .containsExactly("dst_port (flow)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,kind/1,dos|see --class-column",
        "a,label/1,dos/oops,dos|line 3: column 'a' holds both numbers ('1' on line 2) and text ('oops' on line 3)",
        "a,label/\"1,234\",dos|holds '1,234'; save numbers plainly",
        "a;label/1,5;dos/1.234;dos|earlier rows have ',' as their decimal mark",
        "a,label/12%,dos|holds '12%'",
        "id,label/1,dos|no column is left",
        "a,label|holds no labelled rows"
      })
  void refusesToGuess(String lines, String message) {
    assertThatThrownBy(() -> read(FlowTable.Options.DEFAULT, lines.replace('/', '\n')))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("0.csv", message);
  }

  @ParameterizedTest
  @CsvSource({
    "cic2018-80col.csv, 78",
    "cic2018-30col/test_sample_with_labels.csv, 30",
    "cic2018-79col/Brute_Force_-Web.csv, 78",
    "iotid20-sample.csv, 27"
  })
  void readsThePublicTables(String name, int features) {
    var table =
        LabelledData.read(List.of(SharedData.path("flows/" + name)), FlowTable.Options.DEFAULT);

    assertThat(table.columns()).hasSize(features);
  }

  @Property(seed = "4", tries = 500)
  void numbersKeepTheirOrderAndSizeAndStayBelowText(
      @ForAll float first, @ForAll float second, @ForAll String text) {
    assertThat(Values.ofNumber(first) < Values.ofNumber(second)).isEqualTo(first < second);
    assertThat(Values.size("x", Values.ofNumber(first))).isEqualTo(first + 0.0);
    assertThat(Values.isText("x", Values.ofNumber(first))).isFalse();
    assertThat(Values.isText("x", Values.ofText(text))).isTrue();
  }

  @Test
  void thinningKeepsRareClassesWholeAndTheWeightOfCommonOnes() {
    List<Dataset.Row> rows =
        IntStream.range(0, 50_000)
            .mapToObj(i -> new Dataset.Row(new int[] {i}, i % 1000 == 0 ? 1 : 0, 1, 0))
            .toList();

    List<Dataset.Row> kept =
        new Dataset(List.of("x"), List.of("normal", "rare"), rows).thinned(5000).rows();

    assertThat(kept).hasSizeBetween(2500, 5000).filteredOn(row -> row.label() == 1).hasSize(50);
    assertThat(kept.stream().mapToDouble(Dataset.Row::weight).sum())
        .isCloseTo(50_000, within(2500.0));
  }

  private LabelledData read(FlowTable.Options options, String... texts) throws IOException {
    Path[] files = new Path[texts.length];
    for (int i = 0; i < texts.length; i++) {
      files[i] = Files.writeString(folder.resolve(i + ".csv"), texts[i]);
    }
    return LabelledData.read(Arrays.asList(files), options);
  }
}
