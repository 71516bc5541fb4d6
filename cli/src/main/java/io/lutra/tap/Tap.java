package io.lutra.tap;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lutra.feature.Report;
import io.lutra.fleet.SwitchCounters;
import io.lutra.kafka.Publisher;
import io.lutra.kafka.Topic;
import io.lutra.messages.PacketBatch;
import io.lutra.messages.PacketBatchWriter;
import io.lutra.telemetry.CounterReport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Publishes switches' mirrored packets and counters. It never holds up the thread that captures:
 * when Kafka falls behind and the buffer is full, it sheds packets and counts them.
 */
public final class Tap implements AutoCloseable {
  public static final int DEFAULT_BUFFER_BYTES = 32 << 20;
  public static final Duration COUNTER_INTERVAL = Duration.ofMillis(250);
  private static final long FLUSH_MILLIS = 50;

  /**
   * @param shed accepted, and then lost to a full buffer or to Kafka
   * @param ignored frames on a mirror port that carried no report
   */
  public record Totals(long accepted, long shed, long ignored) {}

  /** One switch's packets. Any one thread at a time may add to it. */
  public final class Port {
    private final PacketBatch.Kind kind;
    private final PacketBatchWriter writer;

    private Port(String switchName, PacketBatch.Kind kind) {
      this.kind = kind;
      // Frames must stay in order for the counters. Reports need not, so a busy switch's spread
      // out.
      String key = kind == PacketBatch.Kind.FRAMES ? switchName : null;
      writer =
          new PacketBatchWriter(
              switchName, kind, (batch, packets) -> enqueue(Topic.PACKETS, key, batch, packets));
    }

    public synchronized void add(byte[] bytes, int length, long timeNanos) {
      if (kind == PacketBatch.Kind.REPORTS && !Report.startsAt(bytes, 0, length)) {
        ignored.incrementAndGet();
      } else {
        writer.add(bytes, 0, length, timeNanos / 1_000_000, timeNanos);
      }
    }

    private synchronized void flush() {
      writer.flush();
    }
  }

  private final Publisher publisher;
  private final Semaphore bufferBytes;
  private final List<Port> ports = new CopyOnWriteArrayList<>();
  private final ThreadFactoryBuilder threads =
      new ThreadFactoryBuilder().setNameFormat("lutra-tap-%d").setDaemon(true);
  private final ExecutorService sender = Executors.newSingleThreadExecutor(threads.build());
  private final ScheduledExecutorService timer =
      Executors.newScheduledThreadPool(2, threads.build());
  private final AtomicLong accepted = new AtomicLong();
  private final AtomicLong shed = new AtomicLong();
  private final AtomicLong ignored = new AtomicLong();

  public Tap(Publisher publisher, int bufferBytes) {
    this.publisher = publisher;
    this.bufferBytes = new Semaphore(bufferBytes);
    var unused =
        timer.scheduleWithFixedDelay(
            () -> ports.forEach(Port::flush), FLUSH_MILLIS, FLUSH_MILLIS, MILLISECONDS);
  }

  public Port port(String switchName, PacketBatch.Kind kind) {
    var port = new Port(switchName, kind);
    ports.add(port);
    return port;
  }

  /** Publishes the counters at each interval at which they can be read. */
  public void poll(
      String switchName, Duration interval, Supplier<Optional<SwitchCounters>> reader) {
    Runnable report =
        () ->
            reader
                .get()
                .ifPresent(
                    counters ->
                        enqueue(
                            Topic.TELEMETRY,
                            switchName,
                            CounterReport.of(switchName, System.currentTimeMillis(), counters)
                                .bytes(),
                            0));
    var unused = timer.scheduleWithFixedDelay(report, 0, interval.toMillis(), MILLISECONDS);
  }

  private void enqueue(Topic topic, @Nullable String key, byte[] value, int packets) {
    accepted.addAndGet(packets);
    if (!bufferBytes.tryAcquire(value.length)) {
      shed.addAndGet(packets);
      return;
    }
    sender.execute(
        () -> {
          try {
            publisher.send(topic, key, value, () -> shed.addAndGet(packets));
          } finally {
            bufferBytes.release(value.length);
          }
        });
  }

  public Totals totals() {
    return new Totals(accepted.get(), shed.get(), ignored.get());
  }

  /** Hands what it holds to the publisher, which stays open. */
  @Override
  public void close() {
    MoreExecutors.shutdownAndAwaitTermination(timer, 2, SECONDS);
    ports.forEach(Port::flush);
    MoreExecutors.shutdownAndAwaitTermination(sender, 10, SECONDS);
  }
}
