package io.lutra.cli.plans;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.cli.Cli;
import io.lutra.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCommandTest {
  /** In doubles, three packets at 0.1 s would overrun a budget of 0.3 s. */
  private static final String PROBLEM =
      """
      {"minAccuracy": 0.9,
       "models": [{"name": "big", "accuracy": 0.95, "secondsPerPacket": 0.1},
                  {"name": "small", "accuracy": 0.85, "secondsPerPacket": 0.01}],
       "switches": [{"name": "a", "packetsPerSecond": 5, "timeBudget": 0.3, "models": ["big"]},
                    {"name": "b", "packetsPerSecond": 1e2, "timeBudget": 1,
                     "costs": {"big": 0.5}}]}
      """;

  @TempDir Path folder;

  private Path write(String problem) throws IOException {
    return Files.writeString(folder.resolve("problem.json"), problem);
  }

  @ParameterizedTest
  @CsvSource({"lutra", "ojalgo"})
  void printsOneAnswerForEachProblem(String solver) throws IOException {
    Path file = write(PROBLEM);
    Cli run = Cli.run("plan", file, file, "--json", "--solver", solver, "--time-limit", "5m");

    JsonNode answers = Json.MAPPER.readTree(run.out());
    assertThat(answers).hasSize(2);
    assertThat(answers.at("/1/inspected").asLong()).isEqualTo(8);
    assertThat(answers.at("/1/upperBound").asLong()).isGreaterThanOrEqualTo(8);
    assertThat(answers.at("/1/solveMillis").asDouble()).isPositive();
    assertThat(answers.at("/1/switches").toString().replace('"', '\''))
        .isEqualTo("[{'name':'a','packets':{'big':3}},{'name':'b','packets':{'big':1,'small':4}}]");
  }

  @Test
  void describesAPlanInWords() throws IOException {
    assertThat(Cli.run("plan", write('\uFEFF' + PROBLEM.replace("\n", "\r\n"))).out())
        .contains("8 of 105 packets a second at accuracy 0.9000; optimal", "  b: big 1, small 4");
  }

  @Test
  void warnsAndKeepsInspectingBelowAnUnreachableFloor() throws IOException {
    Cli run = Cli.run("plan", write(PROBLEM.replace("0.9,", "0.99,")));
    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("reaches minAccuracy");
    assertThat(run.out()).contains("below the floor", "a: big 3", "b: big 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "0.9, | 90, | minAccuracy must be from 0 to 1, not 90",
        "0.9, | null, | minAccuracy has no value",
        "0.9, | 1e-999999999, | more than 40 decimals",
        "0.95 | 95 | models[0]: accuracy must be from 0 to 1",
        "0.01 | -0.01 | models[1]: secondsPerPacket must be from 0 to 1",
        "1e2 | 1e999999999 | switches[1]: packetsPerSecond must be from 0 to",
        "1e2 | \"many\" | switches[1].packetsPerSecond: expected a number",
        "\"timeBudget\": 1, | `` | switches[1].timeBudget: is required",
        "\"costs\" | \"cost\" | did you mean 'costs'?",
        "[\"big\"] | [\"bug\"] | switches[0]: models: no model is named 'bug'; did you mean 'big'?",
        "[\"big\"] | [\"big\", \"big\"] | listed twice",
        "\"b\" | \"a\" | two switches are named 'a'",
        "\"small\" | \"big\" | two models are named 'big'",
        "}}]} | }}] | line 7"
      })
  void namesTheFileThePlaceAndTheCause(String good, String bad, String message) throws IOException {
    Cli run = Cli.run("plan", write(PROBLEM.replace(good, bad)));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("problem.json: ", message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void reproducesThePapersTotals() throws IOException {
    JsonNode results = Json.MAPPER.readTree(Cli.run("reproduce-plans", "--json").out());
    assertThat(results.get("table4").findValuesAsText("withPruned"))
        .containsExactly("1319", "1319", "1319", "1319", "1241");
    assertThat(results.get("table4").findValuesAsText("dense"))
        .containsExactly("1319", "1319", "1319", "1263", "1189");
    assertThat(results.at("/figure6/5/withPruned").asLong()).isEqualTo(1_322);
    assertThat(results.at("/figure6/5/dense").asLong()).isEqualTo(1_263);
  }
}
