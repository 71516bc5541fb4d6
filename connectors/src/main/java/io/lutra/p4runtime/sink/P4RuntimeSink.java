package io.lutra.p4runtime.sink;

import io.lutra.fleet.CatalogueSource;
import io.lutra.fleet.SwitchGoal;
import io.lutra.input.Json;
import io.lutra.model.Layout;
import java.io.IOException;
import java.io.Serializable;
import java.time.Clock;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/**
 * Holds switches at their goals, which must arrive keyed by switch name. It keeps no state and
 * never waits for a switch, so the job must send every goal again after a restore.
 */
public final class P4RuntimeSink implements Sink<SwitchGoal> {
  private static final long serialVersionUID = 1L;

  /** Makes one of a writer's collaborators, on the task manager. */
  @FunctionalInterface
  public interface Factory<T> extends Serializable {
    T create() throws IOException;
  }

  private final SinkSettings settings;
  private final String jobName;
  private final byte[] layoutJson;
  private final Factory<CatalogueSource> catalogues;
  private final Factory<StatusListener> listener;

  /**
   * @param jobName the same across restarts, since a writer outbids only its own job's
   */
  public P4RuntimeSink(
      SinkSettings settings,
      String jobName,
      Layout layout,
      Factory<CatalogueSource> catalogues,
      Factory<StatusListener> listener) {
    this.settings = settings;
    this.jobName = jobName;
    this.layoutJson = Json.bytes(layout);
    this.catalogues = catalogues;
    this.listener = listener;
  }

  @Override
  public SinkWriter<SwitchGoal> createWriter(WriterInitContext context) throws IOException {
    var keeper =
        new FleetKeeper(
            settings,
            jobName,
            Json.read(layoutJson, Layout.class),
            catalogues.create(),
            listener.create(),
            Clock.systemUTC());
    SinkMetrics.register(context.metricGroup(), keeper);
    return new SinkWriter<>() {
      @Override
      public void write(SwitchGoal goal, Context ignored) {
        keeper.want(goal);
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {
        keeper.close();
      }
    };
  }
}
