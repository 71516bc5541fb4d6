package io.lutra.job.control;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lutra.config.JobConfig;
import io.lutra.config.Setup;
import io.lutra.control.Alert;
import io.lutra.control.Controller;
import io.lutra.control.Event;
import io.lutra.control.Outputs;
import io.lutra.fleet.SwitchGoal;
import io.lutra.job.wire.JsonState;
import io.lutra.job.wire.Message;
import io.lutra.job.wire.Outgoing;
import io.lutra.job.wire.Packed;
import io.lutra.job.wire.TickingOperator;
import io.lutra.kafka.KafkaSettings;
import io.lutra.kafka.Topic;
import io.lutra.messages.EventMessage;
import io.lutra.store.FileModelStore;
import io.lutra.training.NeuralTrainer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the one {@link Controller}. Its input is already summed or sampled, so one is enough. */
public final class ControllerOperator extends TickingOperator<SwitchGoal>
    implements OneInputStreamOperator<Message, SwitchGoal>, Outputs {
  private static final long serialVersionUID = 1L;
  private static final Logger LOG = LoggerFactory.getLogger(ControllerOperator.class);
  private static final long TICK_MILLIS = 50;
  private static final long BACKLOG_RETRY_MILLIS = 2_000;

  /**
   * @param nextOffsets by partition of the control topic, the first command not yet carried out
   */
  record Saved(Controller.State controller, Map<Integer, Long> nextOffsets) {}

  private final Packed<Setup> packedSetup;
  private transient JsonState<Saved> state;
  private transient Controller controller;
  private transient ControllerMetrics gauges;
  private transient Map<Integer, Long> nextOffsets;
  private transient @Nullable ExecutorService workers;
  private transient @Nullable Future<List<Message.Control>> backlog;
  private transient List<Message.Control> heldBack;
  private transient long openedMillis;

  public ControllerOperator(Setup setup) {
    this.packedSetup = Packed.of(Setup.class, setup);
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    Setup setup = packedSetup.open();
    JobConfig config = setup.config();
    state = JsonState.split(context, "controller", Saved.class);
    Saved saved =
        state.read().stream()
            .findFirst()
            .orElse(new Saved(Controller.State.startingFrom(setup.rehearsal()), Map.of()));
    nextOffsets = new HashMap<>(saved.nextOffsets());
    heldBack = new ArrayList<>();
    openedMillis = now();
    // One thread trains and one uses the store, and the first to start reads the backlog.
    workers =
        Executors.newFixedThreadPool(
            2, new ThreadFactoryBuilder().setNameFormat("lutra-worker-%d").setDaemon(true).build());
    backlog = workers.submit(() -> readBacklog(config.kafka()));
    gauges = new ControllerMetrics(lutraMetrics(), setup.layout());
    var store = new FileModelStore(config.models().store());
    controller =
        new Controller(
            config.control(),
            setup.layout(),
            setup.initial(),
            saved.controller(),
            new Controller.Workers(new NeuralTrainer(config.training()), workers, store, workers),
            this);
  }

  /**
   * No goal may go out before the orders given while the job was down are known, or it would undo a
   * stop to dropping. A source cannot say when it has caught up, so the topic is read directly.
   */
  private static List<Message.Control> readBacklog(KafkaSettings kafka)
      throws InterruptedException {
    while (true) {
      try {
        return ControlBacklog.read(kafka);
      } catch (IOException e) {
        LOG.warn("Cannot read the control topic, so no switch is written yet: {}", e.getMessage());
        Thread.sleep(BACKLOG_RETRY_MILLIS);
      }
    }
  }

  @Override
  public void open() {
    tickEvery(TICK_MILLIS);
  }

  @Override
  public void processElement(StreamRecord<Message> record) {
    Message message = record.getValue();
    if (message instanceof Message.Labelled labelled) {
      labelled.packets().rows().forEach(controller::observe);
    } else if (message instanceof Message.Features features) {
      controller.observe(features.counts());
    } else if (message instanceof Message.Detected detected) {
      detected.detections().forEach(controller::observe);
    } else if (message instanceof Message.Rate rate) {
      controller.observe(rate.rate());
    } else if (message instanceof Message.Counters counters) {
      var report = counters.report();
      report
          .counters()
          .ifPresent(cells -> controller.observe(report.switchName(), cells, report.timeMillis()));
    } else if (message instanceof Message.Status status
        && status.status().timeMillis() >= openedMillis) {
      // An older status is from a sink that is gone, and the switch may have changed since.
      controller.observe(status.status());
    } else if (message instanceof Message.Control control) {
      heldBack.add(control);
    }
  }

  @Override
  protected void tick(long nowMillis) throws Exception {
    if (backlog != null) {
      if (!backlog.isDone()) {
        return;
      }
      List<Message.Control> commands = backlog.get();
      backlog = null;
      // A topic that was made anew counts its offsets from zero again.
      nextOffsets
          .entrySet()
          .removeIf(
              next ->
                  commands.stream()
                      .noneMatch(
                          c ->
                              c.partition() == next.getKey() && c.offset() >= next.getValue() - 1));
      heldBack.addAll(0, commands);
    }
    for (Message.Control control : heldBack) {
      if (control.offset() >= nextOffsets.getOrDefault(control.partition(), 0L)) {
        nextOffsets.put(control.partition(), control.offset() + 1);
        controller.command(control.command(), nowMillis);
      }
    }
    heldBack.clear();
    controller.advance(nowMillis);
    gauges.refresh(controller, nowMillis);
  }

  @Override
  public void goal(SwitchGoal goal) {
    emit(goal);
  }

  @Override
  public void event(Event event) {
    gauges.count(event);
    LOG.debug("{}: {}", event.type(), event.reason());
    emit(Outgoing.TAG, Outgoing.of(Topic.EVENTS, "", EventMessage.of(event, now())));
  }

  @Override
  public void alert(Alert alert) {
    emit(Outgoing.TAG, Outgoing.of(Topic.ALERTS, alert.target(), alert));
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.write(List.of(new Saved(controller.state(), nextOffsets)));
  }

  @Override
  public void close() throws Exception {
    if (workers != null) {
      workers.shutdownNow();
    }
    super.close();
  }
}
