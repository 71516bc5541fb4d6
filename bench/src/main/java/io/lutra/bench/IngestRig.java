package io.lutra.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.kafka.TopicReader;
import io.lutra.kafka.Topics;
import io.lutra.local.LocalBroker;
import io.lutra.local.LocalFlink;
import io.lutra.local.LocalJob;
import io.lutra.local.LocalStack;
import io.lutra.local.Scratch;
import io.lutra.local.SoftwareFleet;
import io.lutra.messages.Envelopes;
import io.lutra.messages.LabelMessage;
import io.lutra.messages.PacketBatch;
import io.lutra.messages.PacketBatchWriter;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.rates.SwitchRate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.Configuration;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A broker whose topics are filled with the real captures, over and over, for jobs to drain. */
final class IngestRig implements AutoCloseable {
  static final int SWITCHES = 4;
  private static final String CHECKPOINT_INTERVAL = "2s";

  /** Each switch's packets are dated as if this many came in a millisecond. */
  private static final int PACKETS_PER_MILLI = 200;

  /** Takes one switch's packets in order. */
  interface Loader {
    void add(byte[] frame, long timeMillis, long captureNanos);
  }

  private final List<LoadedCapture> captures;
  private final Scratch scratch = new Scratch();
  private final LocalBroker broker = LocalBroker.start(scratch.resolve("kafka"));
  private final Map<String, SoftwareSwitch> switches =
      SoftwareFleet.startSwitches(Layouts.DEFAULT, SWITCHES);
  private int runs;

  IngestRig(Path data) throws Exception {
    captures = LoadedCapture.training(data);
  }

  /** A job's settings for one data set, with an empty store and output topics of its own. */
  JobConfig config(String dataSet, boolean rawFrames, int parallelism)
      throws IOException, InterruptedException {
    List<SwitchSpec> specs =
        switches.entrySet().stream().map(one -> one.getValue().spec(one.getKey())).toList();
    ObjectNode settings =
        LocalStack.plainSettings(broker.address(), scratch.resolve("store" + ++runs), specs);
    ObjectNode kafka =
        settings.withObject("/kafka").put("topicPrefix", dataSet + ".").put("packetPartitions", 8);
    kafka.putObject("topics").put("rates", dataSet + ".rates" + runs);
    if (rawFrames) {
      switches
          .keySet()
          .forEach(name -> kafka.withObject("/frameTopics").put(dataSet + "." + name, name));
    }
    settings.putObject("input").put("stopAtEnd", true);
    settings
        .putObject("flink")
        .put("parallelism.default", parallelism)
        .put("execution.checkpointing.interval", CHECKPOINT_INTERVAL);
    JobConfig config = Json.convert(settings, JobConfig.class);
    Topics.ensure(config.kafka());
    return config;
  }

  /** Gives a switch's packets to the loader, and publishes their labels. */
  void load(KafkaSettings kafka, String switchName, long packets, Loader loader)
      throws IOException {
    long timeMillis = System.currentTimeMillis() - 30 * 60_000;
    long sent = 0;
    try (var labels = new Publisher(kafka)) {
      for (LoadedCapture capture : Iterables.cycle(captures)) {
        long fromMillis = ++timeMillis;
        for (int i = 0; i < capture.frames().size() && sent < packets; i++, sent++) {
          timeMillis += i % PACKETS_PER_MILLI == PACKETS_PER_MILLI - 1 ? 1 : 0;
          loader.add(capture.frames().get(i), timeMillis, capture.timesNanos()[i]);
        }
        labels.send(
            Topic.LABELS,
            switchName,
            LabelMessage.bytes(capture.labels(switchName, fromMillis, timeMillis)));
        if (sent == packets) {
          break;
        }
      }
      labels.flush();
    }
  }

  void loadBatches(String dataSet, long packets) throws Exception {
    KafkaSettings kafka = config(dataSet, false, 1).kafka();
    try (var producer = producer(kafka)) {
      int partition = 0;
      for (String name : switches.keySet()) {
        int own = partition++;
        var writer =
            new PacketBatchWriter(
                name,
                PacketBatch.Kind.FRAMES,
                (batch, count) ->
                    send(
                        producer,
                        new ProducerRecord<>(kafka.name(Topic.PACKETS), own, null, batch)));
        load(
            kafka,
            name,
            packets / SWITCHES,
            (frame, timeMillis, captureNanos) ->
                writer.add(frame, 0, frame.length, timeMillis, captureNanos));
        writer.flush();
      }
    }
  }

  void loadRawFrames(String dataSet, long packets) throws Exception {
    KafkaSettings kafka = config(dataSet, true, 1).kafka();
    try (var producer = producer(kafka)) {
      for (Map.Entry<String, String> topic : kafka.frameTopics().entrySet()) {
        load(
            kafka,
            topic.getValue(),
            packets / SWITCHES,
            (frame, timeMillis, captureNanos) ->
                send(
                    producer,
                    new ProducerRecord<>(
                        topic.getKey(), 0, Longs.toByteArray(timeMillis * 1_000), frame)));
      }
    }
  }

  static KafkaProducer<byte[], byte[]> producer(KafkaSettings kafka) {
    Properties properties = kafka.clientProperties();
    properties.put("batch.size", 1 << 18);
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** A record that is lost shows in the count that each run is checked against. */
  static void send(KafkaProducer<byte[], byte[]> producer, ProducerRecord<byte[], byte[]> record) {
    var unused = producer.send(record);
  }

  /** Runs Lutra's whole job to the end of the data set, and returns its packets a second. */
  double runLutra(JobConfig config, long packets) throws Exception {
    try (LocalFlink flink = LocalJob.start(Setup.of(config))) {
      JobExecutionResult result = flink.awaitEnd();
      try (var rates = new TopicReader(config.kafka(), Topic.RATES)) {
        long counted =
            rates.readBacklog().stream()
                .mapToLong(record -> Envelopes.read(record.value(), SwitchRate.class).packets())
                .sum();
        return rate(result, counted, packets);
      }
    }
  }

  double runPlain(JobConfig config, long packets) throws Exception {
    var options = Configuration.fromMap(config.flink());
    options.setString("pipeline.object-reuse", "true");
    try (LocalFlink flink =
        LocalFlink.start("plain", options, env -> PlainJob.define(env, config.kafka()))) {
      JobExecutionResult result = flink.awaitEnd();
      return rate(result, result.<Long>getAccumulatorResult(PlainJob.COUNTED), packets);
    }
  }

  private static double rate(JobExecutionResult result, long counted, long packets) {
    if (counted != packets) {
      throw new IllegalStateException("the job counted " + counted + " of " + packets + " packets");
    }
    return packets * 1e3 / result.getNetRuntime();
  }

  @Override
  public void close() {
    switches.values().forEach(SoftwareSwitch::close);
    broker.close();
    scratch.close();
  }
}
