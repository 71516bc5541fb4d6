package io.lutra.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;

/** Makes sure that the topics exist, since a source with no topic fails the job. */
public final class Topics {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private Topics() {}

  public static void ensure(KafkaSettings kafka) throws IOException, InterruptedException {
    Properties properties = kafka.clientProperties();
    properties.putIfAbsent(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
    properties.putIfAbsent(
        AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) TIMEOUT.toMillis());
    try (Admin admin = Admin.create(properties)) {
      Set<String> present = admin.listTopics().names().get();
      List<NewTopic> missing =
          wanted(kafka).stream().filter(topic -> !present.contains(topic.name())).toList();
      if (!missing.isEmpty() && !kafka.createTopics()) {
        throw new IOException(
            "Kafka lacks the topics " + missing.stream().map(NewTopic::name).toList());
      }
      admin.createTopics(missing).all().get();
    } catch (ExecutionException | KafkaException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw KafkaFaults.unreachable(kafka, e);
      }
    }
  }

  private static List<NewTopic> wanted(KafkaSettings kafka) {
    List<NewTopic> topics = new ArrayList<>();
    for (Topic topic : Topic.values()) {
      NewTopic wanted =
          newTopic(kafka.name(topic), topic == Topic.PACKETS ? kafka.packetPartitions() : 1);
      // A job that starts without state rebuilds its standing orders from the control topic.
      topics.add(
          topic == Topic.CONTROL
              ? wanted.configs(Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1"))
              : wanted);
    }
    kafka.frameTopics().keySet().forEach(name -> topics.add(newTopic(name, 1)));
    return topics;
  }

  private static NewTopic newTopic(String name, int partitions) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty());
  }
}
