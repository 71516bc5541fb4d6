package io.lutra.cluster;

import static io.lutra.testing.SharedData.PROJECT_ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import io.lutra.cli.Lutra;
import io.lutra.config.ConfigFile;
import io.lutra.config.JobConfig;
import io.lutra.input.Json;
import io.lutra.input.Yaml;
import io.lutra.kafka.Topic;
import io.lutra.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.configuration.GlobalConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can be checked of the manifests with no Kubernetes. */
class KubernetesTest {
  private static final String EXAMPLE = "overlays/example";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"base", EXAMPLE})
  void theJobsFileLoadsAndEveryPathIsOnAVolume(String variant) throws Exception {
    List<JsonNode> objects = render(variant);
    JsonNode spec = one(objects, "FlinkDeployment").path("spec");
    String text = one(objects, "ConfigMap").at("/data/lutra.yaml").asText();
    assertThat(config(objects).models().store()).startsWith("/var/lib/lutra/");

    JsonNode pod = spec.at("/podTemplate/spec");
    assertMounted(pod, text + spec.at("/job/args") + spec.path("flinkConfiguration"));
    assertThat(pod.findValue("configMap").path("name"))
        .isEqualTo(one(objects, "ConfigMap").at("/metadata/name"));
    assertThat(spec.path("serviceAccount"))
        .isEqualTo(one(objects, "ServiceAccount").at("/metadata/name"));
  }

  @Test
  void flinksSettingsAreThoseThatTheClusterTestsRunUnder() throws Exception {
    JsonNode spec = one(render("base"), "FlinkDeployment").path("spec");
    Map<String, String> deployed = new HashMap<>();
    spec.path("flinkConfiguration").forEachEntry((key, value) -> deployed.put(key, value.asText()));
    deployed.put("jobmanager.memory.process.size", spec.at("/jobManager/resource/memory").asText());
    deployed.put(
        "taskmanager.memory.process.size", spec.at("/taskManager/resource/memory").asText());

    assertThat(deployed)
        .containsAllEntriesOf(
            GlobalConfiguration.loadConfiguration(PROJECT_ROOT.resolve("config/flink").toString())
                .toMap());
  }

  @Test
  void theExampleHasEveryTopicAndATapThatFitsItsFile() throws Exception {
    List<JsonNode> objects = render(EXAMPLE);
    JobConfig config = config(objects);
    assertThat(all(objects, "KafkaTopic"))
        .map(topic -> topic.at("/metadata/name").asText())
        .containsExactlyInAnyOrderElementsOf(
            Arrays.stream(Topic.values()).map(config.kafka()::name).toList());

    JsonNode pod = one(objects, "Deployment").at("/spec/template/spec");
    String[] arguments = Json.convert(pod.at("/containers/0/args"), String[].class);
    var tap = Lutra.commandLine(arguments).parseArgs(arguments).subcommand();
    assertThat(tap.matchedOptionValue("--switch", "")).isEqualTo(config.switches().get(0).name());
    assertThat(pod.findValue("image")).isEqualTo(one(objects, "FlinkDeployment").at("/spec/image"));
    assertMounted(pod, String.join(" ", arguments) + config.kafka() + config.switches());
  }

  @ParameterizedTest
  @ValueSource(strings = {"base", EXAMPLE})
  void itFitsTheOperatorsSchema(String variant) throws Exception {
    String definition = System.getenv("LUTRA_FLINK_CRD");
    assumeTrue(definition != null, "set LUTRA_FLINK_CRD to the operator's flinkdeployments CRD");
    JsonNode schema =
        Yaml.MAPPER
            .readTree(Path.of(definition).toFile())
            .at("/spec/versions/0/schema/openAPIV3Schema/properties/spec");
    refuseUnknownFields(schema);
    List<JsonNode> objects = render(variant);
    JsonNode spec = one(objects, "FlinkDeployment").path("spec");

    assertThat(faults(schema, spec)).isEmpty();
    assertThat(faults(schema, spec.<ObjectNode>deepCopy().put("imag", "x"))).hasSize(1);
    for (JsonNode tap : all(objects, "Deployment")) {
      assertThat(faults(schema.at("/properties/podTemplate"), tap.at("/spec/template"))).isEmpty();
    }
  }

  /** Kubernetes would drop a misspelt field. */
  private static void refuseUnknownFields(JsonNode schema) {
    schema.forEach(KubernetesTest::refuseUnknownFields);
    if (schema.has("properties") && schema.path("type").asText().equals("object")) {
      ((ObjectNode) schema).put("additionalProperties", false);
    }
  }

  private static Set<ValidationMessage> faults(JsonNode schema, JsonNode value) {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V4)
        .getSchema(schema)
        .validate(value);
  }

  private static void assertMounted(JsonNode pod, String text) {
    JsonNode mounts = pod.at("/containers/0/volumeMounts");
    assertThat(mounts.findValuesAsText("name"))
        .isSubsetOf(Streams.stream(pod.path("volumes")).map(v -> v.path("name").asText()).toList());
    assertThat(
            Pattern.compile("/(etc|var)/[\\w/.-]+").matcher(text).results().map(MatchResult::group))
        .isNotEmpty()
        .allMatch(
            path ->
                mounts.findValuesAsText("mountPath").stream().anyMatch(Path.of(path)::startsWith),
            "is under a mount");
  }

  private JobConfig config(List<JsonNode> objects) throws Exception {
    String text = one(objects, "ConfigMap").at("/data/lutra.yaml").asText();
    return ConfigFile.read(Files.writeString(folder.resolve("lutra.yaml"), text));
  }

  private static List<JsonNode> render(String variant) throws Exception {
    String yaml =
        Child.run(PROJECT_ROOT.resolve("k8s"), Programs.find("kustomize"), "build", variant)
            .succeeded();
    List<JsonNode> objects = new ArrayList<>();
    for (String document : yaml.split("(?m)^---$", -1)) {
      objects.add(Yaml.MAPPER.readTree(document));
    }
    return objects;
  }

  private static List<JsonNode> all(List<JsonNode> objects, String kind) {
    return objects.stream().filter(object -> object.path("kind").asText().equals(kind)).toList();
  }

  private static JsonNode one(List<JsonNode> objects, String kind) {
    assertThat(all(objects, kind)).hasSize(1);
    return all(objects, kind).get(0);
  }
}
