package io.lutra.job;

import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.fleet.SwitchGoal;
import io.lutra.input.BadInputException;
import io.lutra.job.control.ControllerOperator;
import io.lutra.job.ingest.Feed;
import io.lutra.job.ingest.ScanOperator;
import io.lutra.job.ingest.Sources;
import io.lutra.job.wire.JsonType;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Outgoing;
import io.lutra.kafka.Topics;
import io.lutra.rates.Sample;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.util.Collector;

/** The Flink job. Savepoints find their state by the ids given here, which must never change. */
public final class LutraJob {
  private LutraJob() {}

  public static void main(String[] arguments) throws Exception {
    BadInputException.require(
        arguments.length == 2 && arguments[0].equals("--config"),
        "the job's arguments are: --config FILE");
    Setup setup = Setup.read(Path.of(arguments[1]));
    Topics.ensure(setup.config().kafka());
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.configure(FlinkOptions.of(setup.config(), env.getConfiguration()));
    define(env, setup);
    env.execute(setup.config().name());
  }

  public static void define(StreamExecutionEnvironment env, Setup setup) {
    JobConfig config = setup.config();
    var packets = Sources.read(env, Feed.PACKETS, config);
    var labels = Sources.read(env, Feed.LABELS, config);
    var telemetry = Sources.read(env, Feed.TELEMETRY, config);
    var statuses = Sources.read(env, Feed.STATUS, config);
    var commands = Sources.read(env, Feed.CONTROL, config);

    var scanned =
        chained(
            packets
                .transform("scan", Message.TYPE, new ScanOperator(config, setup.layout()))
                .uid("scan"));
    var labelled =
        scanned
            .connect(labels.broadcast())
            .transform("join", Message.TYPE, new JoinOperator(config.labels()))
            .uid("join");

    var readings =
        telemetry
            .flatMap(LutraJob::readings, new JsonType<>(Sample.class))
            .uid("readings")
            .name("readings");
    var counters =
        telemetry.filter(Message.Counters.class::isInstance).uid("counters").name("counters");
    var telemetryRates = rates(readings, "telemetry-rates", new RatesOperator(config, false));
    var packetRates =
        rates(
            scanned.getSideOutput(ScanOperator.COUNTS),
            "packet-rates",
            new RatesOperator(config, true));

    var goals =
        labelled
            .union(
                scanned.getSideOutput(ScanOperator.DETECTIONS),
                telemetryRates,
                packetRates,
                counters,
                statuses,
                commands)
            .transform(
                "controller", new JsonType<>(SwitchGoal.class), new ControllerOperator(setup))
            .uid("controller")
            .forceNonParallel();

    goals
        .keyBy(goal -> goal.spec().name(), Types.STRING)
        .sinkTo(Sinks.switches(setup))
        .uid("switches")
        .name("switches");
    Stream.of(goals, telemetryRates, packetRates, packets, labels, telemetry, statuses, commands)
        .<DataStream<Outgoing>>map(stream -> stream.getSideOutput(Outgoing.TAG))
        .reduce(DataStream::union)
        .orElseThrow()
        .keyBy(Outgoing::key, Types.STRING)
        .sinkTo(Sinks.kafka(config.kafka()))
        .uid("kafka")
        .name("kafka");
  }

  private static void readings(Message message, Collector<Sample> out) {
    if (message instanceof Message.Reading reading) {
      out.collect(reading.sample());
    }
  }

  private static SingleOutputStreamOperator<Message> rates(
      DataStream<Sample> samples, String id, RatesOperator operator) {
    return samples
        .keyBy(Sample::source, Types.STRING)
        .transform(id, Message.TYPE, operator)
        .uid(id);
  }

  /** Runs the operator in its input's task, so that no packet is serialized. */
  private static <T> SingleOutputStreamOperator<T> chained(SingleOutputStreamOperator<T> stream) {
    ((PhysicalTransformation<T>) stream.getTransformation())
        .setChainingStrategy(ChainingStrategy.ALWAYS);
    return stream;
  }
}
