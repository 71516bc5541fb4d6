package io.lutra.kafka;

import static io.lutra.input.BadInputException.require;

import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.input.Doc;
import io.lutra.input.Json;
import io.lutra.input.Suggestions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;

/** How to reach Kafka. Secrets stay placeholders here, and Kafka's own clients resolve them. */
public record KafkaSettings(
    @Doc("The brokers, as `host:port,host:port`.") String bootstrapServers,
    @Doc(value = "Goes before each topic's name.", orElse = "lutra.") String topicPrefix,
    @Doc("Another name for a topic, such as `labels: suricata-eve`.") Map<String, String> topics,
    @Doc("Topics of raw frames, one a record, each with the name of its switch.")
        Map<String, String> frameTopics,
    @Doc(value = "Creates the topics that are missing, at start.", orElse = "true")
        boolean createTopics,
    @Doc(value = "Partitions of the packets topic, if Lutra creates it.", orElse = "4")
        int packetPartitions,
    @Doc(
            "Kafka client settings, such as TLS and SASL. Give a secret as `${env:NAME}`, or as `${dir:/folder:file}`.")
        Map<String, String> properties) {

  private static final Pattern SERVERS =
      Pattern.compile("[^,\\s]+:\\d{1,5}(\\s*,\\s*[^,\\s]+:\\d{1,5})*");
  private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");
  private static final Pattern SECRET_KEY = Pattern.compile(".*(password|secret|keystore\\.key)");
  private static final Pattern LITERAL_JAAS_SECRET =
      Pattern.compile("(?i)(password|secret)\\s*=\\s*+\"?+(?!\\$\\{)");
  private static final String PROVIDERS = "org.apache.kafka.common.config.provider.";

  public KafkaSettings(
      String bootstrapServers,
      String topicPrefix,
      Map<String, String> topics,
      Map<String, String> frameTopics,
      boolean createTopics,
      int packetPartitions,
      Map<String, String> properties) {
    this.bootstrapServers = bootstrapServers.strip();
    this.topicPrefix = topicPrefix;
    this.topics = Map.copyOf(topics);
    this.frameTopics = Map.copyOf(frameTopics);
    this.createTopics = createTopics;
    this.packetPartitions = packetPartitions;
    this.properties = Map.copyOf(properties);
    require(
        SERVERS.matcher(this.bootstrapServers).matches(),
        "bootstrapServers must be host:port, or a list of them with commas");
    require(packetPartitions >= 1, "packetPartitions must be at least 1");
    frameTopics.values().forEach(SwitchSpec::checkName);
    properties.forEach(KafkaSettings::checkProperty);
    checkTopics();
  }

  public static KafkaSettings of(String bootstrapServers) {
    return Json.read(Json.bytes(Map.of("bootstrapServers", bootstrapServers)), KafkaSettings.class);
  }

  public String name(Topic topic) {
    return topics.getOrDefault(topic.suffix(), topicPrefix + topic.suffix());
  }

  /** What every client starts from. */
  public Properties clientProperties() {
    var client = new Properties();
    client.put("config.providers", "env,dir,file");
    client.put("config.providers.env.class", PROVIDERS + "EnvVarConfigProvider");
    client.put("config.providers.dir.class", PROVIDERS + "DirectoryConfigProvider");
    client.put("config.providers.file.class", PROVIDERS + "FileConfigProvider");
    client.putAll(properties);
    client.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    return client;
  }

  private void checkTopics() {
    List<String> known = Arrays.stream(Topic.values()).map(Topic::suffix).toList();
    for (String key : topics.keySet()) {
      require(
          known.contains(key),
          "topics.%s: unknown topic; %s",
          key,
          Suggestions.forName(key, known));
    }
    Set<String> names = new HashSet<>(frameTopics.keySet());
    for (Topic topic : Topic.values()) {
      require(names.add(name(topic)), "the topic '%s' has two uses", name(topic));
    }
    for (String name : names) {
      require(TOPIC.matcher(name).matches(), "'%s' is not a Kafka topic name", name);
    }
  }

  private static void checkProperty(String key, String value) {
    Set<String> known = new HashSet<>(ConsumerConfig.configNames());
    known.addAll(ProducerConfig.configNames());
    // Security plug-ins read keys of their own, which no list has.
    if (!known.contains(key) && !key.startsWith("config.providers.") && !key.startsWith("sasl.")) {
      throw new BadInputException(
          "properties." + key + ": unknown Kafka setting; " + Suggestions.forName(key, known));
    }
    boolean literal =
        key.equals("sasl.jaas.config")
            ? LITERAL_JAAS_SECRET.matcher(value).find()
            : SECRET_KEY.matcher(key).matches() && !value.startsWith("${");
    require(
        !literal,
        "properties.%s holds a secret; give it as ${env:NAME} or ${dir:/folder:file}",
        key);
  }
}
