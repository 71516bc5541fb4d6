package io.lutra.p4runtime.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.lutra.fleet.SwitchSpec;
import io.lutra.p4runtime.wire.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import p4.v1.P4RuntimeGrpc;
import p4.v1.P4RuntimeGrpc.P4RuntimeStub;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;
import p4.v1.P4RuntimeOuterClass.GetForwardingPipelineConfigRequest;
import p4.v1.P4RuntimeOuterClass.GetForwardingPipelineConfigRequest.ResponseType;
import p4.v1.P4RuntimeOuterClass.GetForwardingPipelineConfigResponse;
import p4.v1.P4RuntimeOuterClass.ReadRequest;
import p4.v1.P4RuntimeOuterClass.ReadResponse;

/**
 * A channel to one device, and the calls that need no arbitration. Nothing blocks: futures complete
 * on the given executor, and fail with a {@link SwitchFault}.
 */
public final class Connection implements AutoCloseable {
  private final SwitchSpec spec;
  private final CallLimits limits;
  private final ManagedChannel channel;
  private final Executor executor;

  /**
   * @param executor runs one task at a time. A {@link Primary} may be used only from its tasks.
   */
  public Connection(SwitchSpec spec, CallLimits limits, Executor executor) {
    this.spec = spec;
    this.limits = limits;
    this.executor = executor;
    this.channel = Channels.open(spec, limits.batchSize(), executor);
  }

  /** The loaded program's P4Info and cookie, if there is a program. */
  public CompletableFuture<Optional<ForwardingPipelineConfig>> program() {
    return config(ResponseType.P4INFO_AND_COOKIE)
        .thenApply(config -> Optional.of(config).filter(c -> c.getP4Info().getTablesCount() > 0));
  }

  public CompletableFuture<Schema> schema() {
    return program().thenApply(Schema::of);
  }

  /** The loaded program's cookie, or 0. */
  public CompletableFuture<Long> cookie() {
    return config(ResponseType.COOKIE_ONLY).thenApply(config -> config.getCookie().getCookie());
  }

  private CompletableFuture<ForwardingPipelineConfig> config(ResponseType type) {
    var request =
        GetForwardingPipelineConfigRequest.newBuilder()
            .setDeviceId(spec.deviceId())
            .setResponseType(type)
            .build();
    return this.<GetForwardingPipelineConfigResponse>call(
            "reading the program",
            limits.timeout(),
            (stub, replies) -> stub.getForwardingPipelineConfig(request, replies))
        .thenApply(replies -> replies.get(0).getConfig())
        .exceptionallyCompose(
            // The specification asks for an empty reply from a switch with no program; PI fails.
            thrown ->
                SwitchFault.of(thrown).code() == Status.Code.FAILED_PRECONDITION
                    ? completedFuture(ForwardingPipelineConfig.getDefaultInstance())
                    : failedFuture(thrown));
  }

  /** Reads a few entries, within the short deadline. */
  public CompletableFuture<List<Entity>> read(List<Entity> filters) {
    return read(filters, limits.timeout());
  }

  /** Reads whole tables, within the long deadline. */
  public CompletableFuture<List<Entity>> readBulk(Entity... filters) {
    return read(List.of(filters), limits.bulkTimeout());
  }

  private CompletableFuture<List<Entity>> read(List<Entity> filters, Duration timeout) {
    var request =
        ReadRequest.newBuilder()
            .setDeviceId(spec.deviceId())
            .setRole(spec.role().orElse(""))
            .addAllEntities(filters)
            .build();
    return this.<ReadResponse>call("Read", timeout, (stub, replies) -> stub.read(request, replies))
        .thenApply(
            replies ->
                replies.stream().flatMap(reply -> reply.getEntitiesList().stream()).toList());
  }

  /** Completes on this connection's executor after a wait. */
  public CompletableFuture<Void> after(Duration wait) {
    return CompletableFuture.runAsync(
        () -> {}, CompletableFuture.delayedExecutor(wait.toNanos(), NANOSECONDS, executor));
  }

  /** Brings the outcome of work on another thread back to this connection's executor. */
  public <T> CompletableFuture<T> resume(CompletableFuture<T> work) {
    return work.whenCompleteAsync((value, thrown) -> {}, executor);
  }

  <T> CompletableFuture<List<T>> call(
      String name, Duration timeout, BiConsumer<P4RuntimeStub, StreamObserver<T>> method) {
    var done = new CompletableFuture<List<T>>();
    List<T> replies = new ArrayList<>();
    method.accept(
        stub().withDeadlineAfter(timeout),
        new StreamObserver<>() {
          @Override
          public void onNext(T reply) {
            replies.add(reply);
          }

          @Override
          public void onError(Throwable thrown) {
            done.completeExceptionally(SwitchFault.ofCall(name, thrown));
          }

          @Override
          public void onCompleted() {
            done.complete(replies);
          }
        });
    return done;
  }

  P4RuntimeStub stub() {
    return P4RuntimeGrpc.newStub(channel);
  }

  SwitchSpec spec() {
    return spec;
  }

  CallLimits limits() {
    return limits;
  }

  /** Ends every call, the arbitration stream among them. */
  @Override
  public void close() {
    channel.shutdownNow();
  }
}
