package io.lutra.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Makes sure that the topics exist, since a source with no topic fails the job. */
public final class Topics {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  private static final int MAX_LOOKS = 150;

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
      awaitLeaders(admin, missing);
    } catch (ExecutionException | KafkaException e) {
      if (!(e.getCause() instanceof TopicExistsException)) {
        throw KafkaFaults.unreachable(kafka, e);
      }
    }
  }

  /**
   * A producer whose first batch meets a partition with no leader yet, and whose second does not,
   * can never deliver the first. Asking for offsets retries until each leader answers.
   */
  private static void awaitLeaders(Admin admin, List<NewTopic> created)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
    for (NewTopic topic : created) {
      for (int partition = 0; partition < topic.numPartitions(); partition++) {
        partitions.put(new TopicPartition(topic.name(), partition), OffsetSpec.latest());
      }
    }
    for (int attempt = 1; !partitions.isEmpty(); attempt++) {
      try {
        admin.listOffsets(partitions).all().get();
        return;
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || attempt == MAX_LOOKS) {
          throw e;
        }
        Thread.sleep(TIMEOUT.toMillis() / MAX_LOOKS);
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
