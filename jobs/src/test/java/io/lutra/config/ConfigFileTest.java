package io.lutra.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lutra.input.BadInputException;
import io.lutra.input.Json;
import io.lutra.kafka.Topic;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigFileTest {
  private static final String MODELS = "models: {store: store}\n";
  private static final String KAFKA = "kafka: {bootstrapServers: 'localhost:9092'}\n";

  @TempDir Path folder;

  private Setup read(String yaml) throws IOException {
    return Setup.read(Files.writeString(folder.resolve("lutra.yaml"), yaml));
  }

  @Test
  void theExampleIsValidAndSafe() {
    JobConfig config = Setup.read(SharedData.PROJECT_ROOT.resolve("config/lutra.yaml")).config();

    assertThat(config.policy().actions()).isEmpty();
    assertThat(config.kafka().name(Topic.DEAD_LETTERS)).isEqualTo("lutra.dead-letters");
    assertThat(Json.read(Json.bytes(config), JobConfig.class)).isEqualTo(config);
  }

  @Test
  void theReferencePageIsCurrent() {
    assertThat(SharedData.PROJECT_ROOT.resolve("docs/configuration.md"))
        .as("run: ./lutra check-config --reference > docs/configuration.md")
        .content(UTF_8)
        .isEqualTo(ConfigReference.markdown());
  }

  @Test
  void aRelativePathStartsFromTheFileAndAUriIsLeftAlone() throws IOException {
    assertThat(read(KAFKA + MODELS).config().models().store())
        .isEqualTo(folder.resolve("store").toString());
    assertThat(read(KAFKA + "models: {store: 's3://bucket/lutra'}").config().models().store())
        .isEqualTo("s3://bucket/lutra");
  }

  @Test
  void aFileFromWindowsReadsTheSame() throws IOException {
    assertThat(read("\uFEFF" + (KAFKA + "\n" + MODELS).replace("\n", "\r\n")).config())
        .isEqualTo(read(KAFKA + MODELS).config());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "rolout: {} | rolout: unknown key; did you mean 'rollout'?",
        "rollout: {canaryFor: 5} | rollout.canaryFor: '5' is not a duration",
        "switches: [{name: a, address: a.example}] | switches[0]: address 'a.example' must be host:port",
        "switches: [{name: a, address: 'a.example:9559'}] | a.example:9559 is not loopback, so it needs TLS",
        "switches: [{name: a, address: 'localhost:1'}, {name: a, address: 'localhost:2'}] | two switches are called 'a'",
        "switches: [{name: a, address: 'localhost:1', costs: {cascad: 0.1}}] | did you mean 'cascade'?",
        "learning: {models: [lut9]} | learning.models: the layout has no model 'lut9'",
        "input: {window: 1m} | allocation.staleAfter must be at least twice input.window",
      })
  void aFaultNamesTheFileThePlaceAndTheCause(String setting, String message) {
    assertThatThrownBy(() -> read(KAFKA + MODELS + setting))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("lutra.yaml: ", message);
  }

  @Test
  void aSecretIsReadFromItsFileByKafkaAlone() throws IOException {
    Files.writeString(folder.resolve("password"), "hunter2");
    String jaas = "a.LoginModule required username=\"lutra\" password=\"%s\";";
    String kafka =
        "kafka:\n  bootstrapServers: 'localhost:9093'\n  properties:\n    security.protocol: SASL_SSL\n    sasl.jaas.config: '"
            + jaas
            + "'\n";

    JobConfig config = read(MODELS + kafka.formatted("${dir:" + folder + ":password}")).config();

    assertThat(Json.pretty(config)).doesNotContain("hunter2");
    assertThat(
            new AdminClientConfig(config.kafka().clientProperties())
                .getPassword("sasl.jaas.config")
                .value())
        .isEqualTo(jaas.formatted("hunter2"));
    assertThatThrownBy(() -> read(MODELS + kafka.formatted("hunter2")))
        .hasMessageContaining("holds a secret")
        .hasMessageNotContaining("hunter2");
  }
}
