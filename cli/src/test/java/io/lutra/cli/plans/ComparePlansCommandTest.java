package io.lutra.cli.plans;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.cli.Cli;
import io.lutra.model.ModelFolder;
import io.lutra.pipeline.RandomModels;
import io.lutra.testing.SharedData;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComparePlansCommandTest {
  @TempDir Path models;
  private Path manifest;

  @BeforeEach
  void writeEquallyGoodModels() {
    manifest = SharedData.path("packets/test.csv");
    ModelFolder.write(models, RandomModels.constant(RandomModels.EVERY_KIND, 0));
  }

  @Test
  void saysSoWhenOneModelIsAsGoodAsTheMix() {
    Cli run = Cli.run("compare-plans", models, manifest, "--duration", "30s", "--switches", 2);
    assertThat(run.out()).contains("Made-up bursts", "Mixing gains nothing here");
  }

  @Test
  void refusesACostForNoModel() {
    Cli run = Cli.run("compare-plans", models, manifest, "--cost", "nonesuch=0.001");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("no model is named 'nonesuch'");
  }
}
