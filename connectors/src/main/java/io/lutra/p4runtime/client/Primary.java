package io.lutra.p4runtime.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import com.google.common.collect.Iterables;
import io.grpc.Status;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import io.lutra.p4runtime.wire.ElectionId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigRequest;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigResponse;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;
import p4.v1.P4RuntimeOuterClass.WriteResponse;

/** The right to write to a switch, for as long as the stream that won it lives. */
public final class Primary {
  /**
   * PI promotes a deposed writer again when its successor leaves. A writer that has been idle or
   * paused for longer than this makes a round trip before it writes, so that it reads any notice.
   */
  private static final long LEASE_NANOS = Duration.ofMillis(250).toNanos();

  private final Connection connection;
  private final ArbitrationStream stream;
  private final ElectionId id;
  private long confirmedNanos = System.nanoTime();

  Primary(
      Connection connection,
      ArbitrationStream stream,
      ElectionId id,
      Consumer<SwitchFault> onLoss) {
    this.connection = connection;
    this.stream = stream;
    this.id = id;
    stream.hold(onLoss);
  }

  /** Loads a program, which erases every entry of the switch. */
  public CompletableFuture<Void> load(ForwardingPipelineConfig program) {
    var request =
        SetForwardingPipelineConfigRequest.newBuilder()
            .setDeviceId(connection.spec().deviceId())
            .setRole(connection.spec().role().orElse(""))
            .setElectionId(id.toProto())
            .setAction(SetForwardingPipelineConfigRequest.Action.VERIFY_AND_COMMIT)
            .setConfig(program)
            .build();
    return fenced(
        () ->
            connection.<SetForwardingPipelineConfigResponse>call(
                "loading the program",
                connection.limits().bulkTimeout(),
                (stub, replies) -> stub.setForwardingPipelineConfig(request, replies)));
  }

  /**
   * Applies updates in any order, several batches at a time. No batch is sent after one has failed,
   * and the result waits for all that were sent.
   *
   * @param describe names an update in an error
   * @param onWritten told the size of each batch that succeeds
   */
  public CompletableFuture<Void> write(
      Iterable<Update> updates, Function<Update, String> describe, IntConsumer onWritten) {
    CallLimits limits = connection.limits();
    return Futures.forEach(
        Iterables.partition(updates, limits.batchSize()),
        limits.batchesInFlight(),
        batch ->
            writeBatch(batch)
                .exceptionallyCompose(
                    thrown -> failedFuture(WriteErrors.explain(thrown, batch, describe)))
                .thenRun(() -> onWritten.accept(batch.size())));
  }

  /** Stops writing, and waits briefly for the switch to know it. */
  public CompletableFuture<Void> resign() {
    return stream.resign();
  }

  private CompletableFuture<Void> writeBatch(List<Update> batch) {
    var request =
        WriteRequest.newBuilder()
            .setDeviceId(connection.spec().deviceId())
            .setRole(connection.spec().role().orElse(""))
            .setElectionId(id.toProto())
            .addAllUpdates(batch)
            .build();
    return fenced(
        () ->
            connection.<WriteResponse>call(
                "Write",
                connection.limits().bulkTimeout(),
                (stub, replies) -> stub.write(request, replies)));
  }

  private CompletableFuture<Void> fenced(Supplier<CompletableFuture<?>> change) {
    boolean leased = System.nanoTime() - confirmedNanos < LEASE_NANOS;
    return (leased ? completedFuture(null) : confirming(connection::cookie))
        .thenCompose(
            confirmed -> {
              stream.requireHeld();
              return confirming(change);
            })
        .exceptionallyCompose(thrown -> failedFuture(noteDenial(SwitchFault.of(thrown))));
  }

  /** Any notice that the server sent before it saw a request has arrived by the reply. */
  private CompletableFuture<Void> confirming(Supplier<CompletableFuture<?>> call) {
    long sentNanos = System.nanoTime();
    return call.get().thenRun(() -> confirmedNanos = sentNanos);
  }

  private SwitchFault noteDenial(SwitchFault fault) {
    if (fault.code() != Status.Code.PERMISSION_DENIED) {
      return fault;
    }
    // Had another writer won, its notice would have come first. The switch has forgotten the
    // stream or will not let this client write, and the next bid finds out which.
    stream.requireHeld();
    var denied = new SwitchFault(Reason.UNREACHABLE, String.valueOf(fault.getMessage()), fault);
    stream.lose(denied);
    return denied;
  }
}
