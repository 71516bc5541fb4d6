package io.lutra.learning;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.control.PortModels;
import io.lutra.data.Dataset;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GateTest {
  private static final List<String> CLASSES = List.of("normal", "recon", "botnet");

  /** Ports 0, 1 and 2 are each one class's. Port 3 has a twentieth of recon, and some of botnet. */
  private static Gate.Ruling judge(double botnetOnSharedPort, Catalogue live) {
    var heldOut =
        new Dataset(
            List.of("dst_port"),
            CLASSES,
            List.of(
                row(0, 0, 1_000),
                row(1, 1, 95),
                row(3, 1, 5),
                row(2, 2, 100),
                row(3, 2, botnetOnSharedPort)));
    Catalogue candidate = PortModels.catalogue(CLASSES, 0, 1, 2, 2);
    return new Gate(Yaml.parse("{}", LearningSettings.GateLimits.class), 0.01, heldOut)
        .judge(live.layout(), candidate, Optional.of(live));
  }

  private static Dataset.Row row(int port, int label, double weight) {
    return new Dataset.Row(new int[] {port}, label, weight, 0);
  }

  @Test
  void aNewClassMayTakeRecallFromAnOldOneOnlyIfThatOnesF1Holds() {
    Catalogue live = PortModels.catalogue(CLASSES.subList(0, 2), 0, 1, 0, 1);

    assertThat(judge(50, live).accepted()).isPresent();
    assertThat(judge(1, live).reason())
        .isEqualTo("recall of recon 0.9500 falls from the live 1.0000");
  }
}
