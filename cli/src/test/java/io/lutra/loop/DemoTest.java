package io.lutra.loop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.cli.Cli;
import io.lutra.demo.Demo;
import io.lutra.input.Json;
import io.lutra.testing.SharedData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void learnsRealCapturesFromNoModelAtAll() {
    Cli demo =
        Cli.run(
            "demo",
            "--captures",
            SharedData.path("packets/train.csv"),
            "--score-on",
            SharedData.path("packets/test.csv"),
            "--duration",
            "24s",
            "--json");

    assertThat(demo.status()).as(demo.err()).isZero();
    Demo.Summary summary = Json.read(demo.out().getBytes(UTF_8), Demo.Summary.class);
    assertThat(summary.modelsInstalled()).isPositive();
    assertThat(summary.plansInstalled()).isGreaterThanOrEqualTo(2);
    assertThat(summary.packetsScored()).isGreaterThan(40_000);
    assertThat(summary.macroF1()).as(demo.err()).isGreaterThanOrEqualTo(0.95);
  }

  @Test
  @Tag("extended")
  void showsANewAttackBeingLearnedInMadeUpTraffic() {
    Cli demo = Cli.run("demo");

    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.err())
        .containsSubsequence(
            "MADE-UP", "a SYN flood begins", "recall of dos", "canary", "swaps in on every switch");
    assertThat(demo.out()).contains("made-up traffic", "say nothing of a real network");
  }
}
