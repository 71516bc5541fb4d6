package io.lutra.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.lutra.cli.Cli;
import io.lutra.model.ModelFolder;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class P4CommandTest {
  @TempDir private Path models;
  @TempDir private Path out;

  @BeforeEach
  void writeModels() {
    ModelFolder.write(models, RandomModels.catalogue(RandomModels.EVERY_KIND, 1));
  }

  @Test
  void v1modelHoldsEveryModel() {
    Cli run = Cli.run("p4", models, "--arch", "v1model", "--out", out);

    assertThat(run.out().strip()).isEqualTo(out.resolve("lutra.p4").toString());
    assertThat(out.resolve("lutra.p4"))
        .content()
        .contains(Pipeline.fingerprint(RandomModels.EVERY_KIND), "cascade, single, dense, pruned");
  }

  @Test
  void tnaHoldsTheDefaultModelUnlessToldOtherwise() {
    Cli.run("p4", models, "--arch", "tna", "--out", out);
    assertThat(out.resolve("shared/models").toFile().list()).containsExactly("cascade.p4");

    Cli.run("p4", models, "--arch", "TNA", "--out", out, "--resident", "single,cascade");
    assertThat(out.resolve("lutra.p4")).content().contains("cascade, single.");
  }

  @Test
  void theDefaultLayoutNeedsNoModels() {
    assertThat(Cli.run("p4", "--arch", "tna", "--out", out.resolve("a/b")).status()).isZero();
    assertThat(out.resolve("a/b/tna/detector.p4")).exists();
  }

  @Test
  void whatCannotBeWrittenIsRefusedWithItsCause() throws IOException {
    assertRefused("Tofino cannot multiply", models, "--resident", "dense");
    assertRefused("did you mean 'single'", models, "--resident", "singel");
    assertRefused("no such file", models.resolve("absent"));
    Path layout = models.resolve(ModelFolder.LAYOUT_FILE);
    Files.writeString(layout, Files.readString(layout).replace("tcp_window", "Flow Duration"));
    assertRefused(layout + ": a switch cannot compute these features: Flow Duration", layout);
    assertThat(out).isEmptyDirectory();

    out = layout;
    assertRefused(layout + ": not a folder");
  }

  private void assertRefused(String cause, Object... more) {
    Object[] words = {"p4", "--arch", "tna", "--out", out};
    Cli run = Cli.run(ObjectArrays.concat(words, more, Object.class));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }
}
