package io.lutra.bench;

import io.lutra.kafka.KafkaSettings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple4;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The ingest baseline: one frame a record, pcap4j, key by switch, count by window. It uses tuples
 * and an incremental reduce, and sends only numbers across the shuffle.
 */
final class PlainJob {
  static final String COUNTED = "counted";

  private PlainJob() {}

  static void define(StreamExecutionEnvironment env, KafkaSettings kafka) {
    var source =
        KafkaSource.<Tuple4<String, Long, Long, Long>>builder()
            .setBootstrapServers(kafka.bootstrapServers())
            .setProperty("receive.buffer.bytes", "-1")
            .setProperty("max.poll.records", "10000")
            .setTopics(List.copyOf(kafka.frameTopics().keySet()))
            .setBounded(OffsetsInitializer.latest())
            .setDeserializer(new Decode(kafka.frameTopics()))
            .build();
    var watermarks =
        WatermarkStrategy.<Tuple4<String, Long, Long, Long>>forBoundedOutOfOrderness(
                Duration.ofMillis(100))
            .withTimestampAssigner((packet, kafkaMillis) -> packet.f1);
    env.fromSource(source, watermarks, "frames")
        .keyBy(packet -> packet.f0, Types.STRING)
        .window(TumblingEventTimeWindows.of(Duration.ofSeconds(1)))
        .reduce((sum, packet) -> Tuple4.of(sum.f0, sum.f1, sum.f2 + packet.f2, sum.f3 + packet.f3))
        .map(new Total())
        .sinkTo(new DiscardingSink<>());
  }

  /** Gives the switch, the time, the sum of the header fields, and a count of one. */
  private record Decode(Map<String, String> switchByTopic)
      implements KafkaRecordDeserializationSchema<Tuple4<String, Long, Long, Long>> {
    @Override
    public void deserialize(
        ConsumerRecord<byte[], byte[]> record, Collector<Tuple4<String, Long, Long, Long>> out) {
      long timeMillis = ByteBuffer.wrap(record.key()).getLong() / 1_000;
      out.collect(
          Tuple4.of(
              switchByTopic.get(record.topic()), timeMillis, Pcap4jFields.sum(record.value()), 1L));
    }

    @Override
    public TypeInformation<Tuple4<String, Long, Long, Long>> getProducedType() {
      return Types.TUPLE(Types.STRING, Types.LONG, Types.LONG, Types.LONG);
    }
  }

  private static final class Total extends RichMapFunction<Tuple4<String, Long, Long, Long>, Long> {
    private static final long serialVersionUID = 1L;
    private final LongCounter counted = new LongCounter();

    @Override
    public void open(OpenContext context) {
      getRuntimeContext().addAccumulator(COUNTED, counted);
    }

    @Override
    public Long map(Tuple4<String, Long, Long, Long> window) {
      counted.add(window.f3);
      return window.f3;
    }
  }
}
