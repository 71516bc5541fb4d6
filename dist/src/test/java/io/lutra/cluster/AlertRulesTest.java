package io.lutra.cluster;

import static io.lutra.testing.SharedData.PROJECT_ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import io.lutra.input.Yaml;
import io.lutra.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertRulesTest {
  private static final Path RULES = PROJECT_ROOT.resolve("config/prometheus/alerts.yml");

  @Test
  void eachFiresOnItsFaultAndNoneOnAHealthyJob(@TempDir Path folder) throws Exception {
    String promtool = Programs.find("promtool");
    Child.run(RULES.getParent(), promtool, "check", "config", "prometheus.yml").succeeded();

    Files.copy(RULES, folder.resolve("alerts.yml"));
    Path cases =
        Files.write(
            folder.resolve("cases.yml"),
            Resources.toByteArray(Resources.getResource(getClass(), "alerts-test.yml")));
    assertThat(cases).content().contains(names());
    Child.run(folder, promtool, "test", "rules", cases).succeeded();
  }

  @Test
  void eachIsDocumented() {
    assertThat(PROJECT_ROOT.resolve("docs/monitoring.md")).content().contains(names());
  }

  private static List<String> names() {
    return Yaml.read(RULES, JsonNode.class).findValuesAsText("alert");
  }
}
