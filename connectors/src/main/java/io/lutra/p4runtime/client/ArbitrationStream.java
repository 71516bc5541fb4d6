package io.lutra.p4runtime.client;

import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import io.lutra.p4runtime.wire.ElectionId;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.MasterArbitrationUpdate;
import p4.v1.P4RuntimeOuterClass.Role;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.StreamMessageResponse;

/** One StreamChannel. Once it has lost, it is closed for good, so that PI cannot promote it. */
final class ArbitrationStream implements StreamObserver<StreamMessageResponse> {
  /**
   * @param highest the primary's id, or with no primary the highest that the server remembers
   */
  record Notice(Status.Code code, ElectionId highest) {
    boolean won() {
      return code == Status.Code.OK;
    }

    boolean rivalIsConnected() {
      return code == Status.Code.ALREADY_EXISTS;
    }
  }

  private static final Duration RESIGN_TIMEOUT = Duration.ofSeconds(2);

  private final CompletableFuture<Void> ended = new CompletableFuture<>();
  private final Connection connection;
  private final StreamObserver<StreamMessageRequest> requests;
  private ElectionId offered = ElectionId.ZERO;
  private CompletableFuture<Notice> answer = new CompletableFuture<>();
  private @Nullable Consumer<SwitchFault> onLoss;
  private @Nullable SwitchFault loss;

  ArbitrationStream(Connection connection) {
    this.connection = connection;
    this.requests = connection.stub().streamChannel(this);
  }

  /** Offers an id, or none for {@link ElectionId#ZERO}, and gives the server's answer. */
  CompletableFuture<Notice> offer(ElectionId id) {
    if (loss != null) {
      return CompletableFuture.failedFuture(loss);
    }
    var update = MasterArbitrationUpdate.newBuilder().setDeviceId(connection.spec().deviceId());
    connection.spec().role().ifPresent(role -> update.setRole(Role.newBuilder().setName(role)));
    if (!id.equals(ElectionId.ZERO)) {
      update.setElectionId(id.toProto());
    }
    offered = id;
    var awaited = new CompletableFuture<Notice>();
    answer = awaited;
    requests.onNext(StreamMessageRequest.newBuilder().setArbitration(update).build());
    var unused =
        connection
            .after(connection.limits().timeout())
            .thenRun(
                () -> {
                  if (!awaited.isDone()) {
                    lose(new SwitchFault(Reason.UNREACHABLE, "arbitration got no answer in time"));
                  }
                });
    return awaited;
  }

  /** From now on, any word of another primary ends the stream and is passed on. */
  void hold(Consumer<SwitchFault> onLoss) {
    this.onLoss = onLoss;
  }

  /** Ends the stream. The server has dropped this client once it ends its own half. */
  CompletableFuture<Void> resign() {
    if (loss != null) {
      return CompletableFuture.completedFuture(null);
    }
    loss = new SwitchFault(Reason.UNREACHABLE, "the writer has closed");
    requests.onCompleted();
    return ended.acceptEither(connection.after(RESIGN_TIMEOUT), done -> {});
  }

  void requireHeld() {
    if (loss != null) {
      throw loss;
    }
  }

  @Override
  public void onNext(StreamMessageResponse response) {
    if (!response.hasArbitration()) {
      return;
    }
    MasterArbitrationUpdate update = response.getArbitration();
    var notice =
        new Notice(
            Status.fromCodeValue(update.getStatus().getCode()).getCode(),
            ElectionId.of(update.getElectionId()));
    if (onLoss != null && !notice.won()) {
      lose(deposedBy(notice.highest(), offered));
    } else if (notice.highest().compareTo(offered) >= 0) {
      // A notice that names a lower id was sent before the server saw the offer.
      answer.complete(notice);
    }
  }

  static SwitchFault deposedBy(ElectionId rival, ElectionId own) {
    return new SwitchFault(Reason.DEPOSED, Bids.holder(rival, own) + " took the switch over");
  }

  @Override
  public void onError(Throwable thrown) {
    ended.complete(null);
    SwitchFault fault = SwitchFault.ofCall("arbitration", thrown);
    lose(
        onLoss == null
            ? fault
            : new SwitchFault(
                Reason.UNREACHABLE, "the stream broke: " + fault.getMessage(), fault));
  }

  @Override
  public void onCompleted() {
    ended.complete(null);
    lose(new SwitchFault(Reason.UNREACHABLE, "the switch ended the stream"));
  }

  void lose(SwitchFault fault) {
    if (loss == null) {
      loss = fault;
      requests.onError(Status.CANCELLED.asException());
      answer.completeExceptionally(fault);
      if (onLoss != null) {
        onLoss.accept(fault);
      }
    }
  }
}
