package io.lutra.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import io.lutra.cli.Cli;
import io.lutra.data.TinyCapture;
import io.lutra.input.Json;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelCommandsTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  @TempDir static Path folder;
  private static Path quick;
  private static Path flood;
  private static Path manifest;
  private static Path models;

  @BeforeAll
  static void trainOnMadeUpCaptures() throws IOException {
    quick = Files.writeString(folder.resolve("quick.yaml"), "lutra: {steps: 120}");
    flood = TinyCapture.flood(folder.resolve("syn, \"big\".pcap"), 400);
    TinyCapture.flood(folder.resolve("flood.pcap"), 400);
    TinyCapture.transfer(folder.resolve("transfer.pcap"), 600);
    manifest =
        Files.writeString(
            folder.resolve("train.csv"), "capture,label\nflood.pcap,flood\ntransfer.pcap,normal\n");
    models = folder.resolve("models");

    Cli train = succeed("train", manifest, "--out", models, "--settings", quick);

    assertThat(train.out()).contains("cascade (default)", "held-out rows");
    assertThat(train.err()).contains("step");
  }

  @Test
  void trainWritesTheDefaultCascadeUnderTheDefaultLayout() {
    assertThat(ModelFolder.read(models).names()).containsExactly("cascade");
    assertThat(ModelFolder.readLayout(models.resolve("layout.yaml"))).isEqualTo(Layouts.DEFAULT);
  }

  @Test
  void evaluateMatchesClassesByNameAndCountsUnknownOnesAsWrong() throws IOException {
    Path other =
        Files.writeString(
            folder.resolve("other.csv"), "capture,label\nflood.pcap,Flood\ntransfer.pcap,botnet\n");

    JsonNode own = json("evaluate", models, manifest).at("/models/0");
    JsonNode mixed = json("evaluate", models, other).at("/models/0");

    assertThat(own.get("name").asText()).isEqualTo("cascade");
    assertThat(own.get("default").asBoolean()).isTrue();
    assertThat(own.get("macroF1").asDouble()).isEqualTo(1);
    assertThat(own.get("falseAlarmRate").asDouble()).isZero();
    assertThat(own.get("tableEntries").asInt())
        .isEqualTo(ModelFolder.read(models).defaultEntry().model().tableEntries());
    assertThat(mixed.get("accuracy").asDouble()).isEqualTo(0.4);
  }

  @Test
  void classifyPrintsEachCaptureAsItWasTyped() {
    String typed = folder + "//transfer.pcap";

    Cli run = succeed("classify", models, typed, flood);

    assertThat(run.out().lines())
        .hasSize(1001)
        .startsWith("capture,frame,class", typed + ",1,normal")
        .endsWith("\"" + folder + "/syn, \"\"big\"\".pcap\",400,flood");
  }

  @Test
  void explainTracesAFrameWithTheCountersThatEarlierOnesLeft() throws IOException {
    JsonNode trace = json("explain", models, flood, "--frame", 30);

    assertThat(trace.get("class").asText()).isEqualTo("flood");
    assertThat(trace.get("bins"))
        .filteredOn(bin -> bin.get("feature").asText().equals("dst_new_flows"))
        .extracting(bin -> bin.get("value").asInt())
        .containsExactly(30);
    assertThat(succeed("explain", models, flood, "--frame", 30).out())
        .contains("table 5: table 3 = ", "frame 30 class 1: flood");
  }

  @Test
  void stressReplaysUnderEachCondition() throws IOException {
    JsonNode results = json("stress", models, manifest, "--flows", "0,1000000");

    assertThat(results)
        .extracting(result -> result.get("packets").asInt())
        .containsExactly(600, 180_000, 1000, 1000);
    assertThat(results.at("/2/macroF1").asDouble()).isEqualTo(1);
  }

  @Test
  void aFlowModelIsScoredButRefusedForSwitchesAndItsNamesStayText() throws IOException {
    Path flows = flowTable("flows.csv", 1);
    Path out = folder.resolve("flow-models");

    succeed(
        "train",
        flows,
        "--out",
        out,
        "--settings",
        quick,
        "--search-layout",
        "--class-column",
        "kind");

    assertThat(
            json("evaluate", out, flowTable("more.csv", 2), "--class-column", "kind")
                .at("/models/0/macroF1")
                .asDouble())
        .isGreaterThan(0.95);
    assertThat(Files.readString(out.resolve("report.html")))
        .contains("&lt;img src=x", "&lt;b&gt;rate", "data:image/png;base64,", "<polyline")
        .doesNotContain(MARKUP, "<b>rate", "://", "<script");
    refuse("a switch cannot compute these features", "classify", out, flood);
    refuse("<b>rate", "p4", out, "--arch", "v1model", "--out", folder.resolve("p4"));
    refuse("lacks the features", "evaluate", models, flows, "--class-column", "kind");
  }

  @Test
  void badInputIsNamedAndLeavesTheModelsAlone() throws IOException {
    Path attacks =
        Files.writeString(folder.resolve("attacks.csv"), "capture,label\nflood.pcap,dos\n");
    Path typo = Files.writeString(folder.resolve("typo.yaml"), "lutra: {step: 5}");
    byte[] before = Files.readAllBytes(models.resolve(ModelFolder.CATALOGUE_FILE));

    refuse("no row is normal", "train", attacks, "--out", models);
    refuse("did you mean 'steps'", "train", manifest, "--out", models, "--settings", typo);
    refuse("list it in a manifest", "train", flood, "--out", models);
    refuse("is a file", "train", manifest, "--out", manifest);
    refuse("the models know only [normal, flood]", "evaluate", models, attacks);
    refuse("no such file", "classify", models, flood, "absent.pcap");
    refuse("has only 400 frames", "explain", models, flood, "--frame", 401);
    refuse("did you mean 'cascade'", "explain", models, flood, "--model", "cascad");
    refuse("the folds must number from 2 to the 2", "cross-validate", manifest);
    assertThat(models.resolve(ModelFolder.CATALOGUE_FILE)).hasBinaryContent(before);
  }

  @Test
  @Tag("extended")
  void reproducesThePruningPapersTable() throws IOException {
    Path page = folder.resolve("papers.html");

    JsonNode table =
        json("reproduce-models", SharedData.path(""), "--only", "table3", "--report", page)
            .at("/table3/0");

    assertThat(table.get("paper"))
        .hasSize(8)
        .allMatch(
            row ->
                row.at("/scores/macroF1").asDouble()
                    < table.at("/lutra/scores/macroF1").asDouble());
    assertThat(Files.readString(page)).contains("pruned80", "naive_bayes", "Figure 5");
  }

  /** An attack is UDP at a high rate. */
  private static Path flowTable(String name, long seed) throws IOException {
    var random = new Random(seed);
    var text = new StringBuilder("<b>rate,proto,kind\n");
    for (int row = 0; row < 1000; row++) {
      double rate = Math.exp(3 * random.nextGaussian());
      String protocol = random.nextBoolean() ? "udp" : "tcp";
      text.append(
          rate
              + ","
              + protocol
              + ","
              + (rate > 1 && protocol.equals("udp") ? MARKUP : "Benign")
              + "\n");
    }
    return Files.writeString(folder.resolve(name), text);
  }

  private static Cli succeed(Object... arguments) {
    Cli run = Cli.run(arguments);
    assertThat(run.status()).as(run.err()).isZero();
    return run;
  }

  private static JsonNode json(Object... arguments) throws IOException {
    return Json.MAPPER.readTree(succeed(ObjectArrays.concat(arguments, "--json")).out());
  }

  private static void refuse(String message, Object... arguments) {
    Cli run = Cli.run(arguments);
    assertThat(run.err()).contains(message);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
  }
}
