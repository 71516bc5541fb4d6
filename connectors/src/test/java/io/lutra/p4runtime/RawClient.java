package io.lutra.p4runtime;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.StreamObserver;
import io.lutra.p4runtime.wire.ElectionId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import p4.v1.P4RuntimeGrpc;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.ReadRequest;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.StreamMessageResponse;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

/** Someone else's controller, which shares no code with Lutra's client. */
public final class RawClient implements AutoCloseable {
  public final P4RuntimeGrpc.P4RuntimeBlockingStub stub;
  private final ManagedChannel channel;
  private final BlockingQueue<Status.Code> notices = new LinkedBlockingQueue<>();
  private final StreamObserver<StreamMessageRequest> stream;
  private ElectionId id = ElectionId.ZERO;
  private String role = "";

  public RawClient(String address) {
    channel = Grpc.newChannelBuilder(address, InsecureChannelCredentials.create()).build();
    stub = P4RuntimeGrpc.newBlockingStub(channel);
    stream =
        P4RuntimeGrpc.newStub(channel)
            .streamChannel(
                new StreamObserver<>() {
                  @Override
                  public void onNext(StreamMessageResponse response) {
                    int code = response.getArbitration().getStatus().getCode();
                    notices.add(Status.fromCodeValue(code).getCode());
                  }

                  @Override
                  public void onError(Throwable thrown) {
                    notices.add(Status.fromThrowable(thrown).getCode());
                  }

                  @Override
                  public void onCompleted() {
                    notices.add(Status.Code.CANCELLED);
                  }
                });
  }

  public Status.Code bid(long high, long low) {
    return bid(1, "", new ElectionId(high, low));
  }

  public Status.Code bid(long device, String role, ElectionId id) {
    this.id = id;
    this.role = role;
    var request = StreamMessageRequest.newBuilder();
    request.getArbitrationBuilder().setDeviceId(device).setElectionId(id.toProto());
    request.getArbitrationBuilder().getRoleBuilder().setName(role);
    stream.onNext(request.build());
    return nextNotice();
  }

  public Status.Code nextNotice() {
    try {
      return notices.poll(2, MINUTES);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Ends the stream, and returns the notices not yet taken. */
  public List<Status.Code> leave() {
    stream.onCompleted();
    List<Status.Code> unread = new ArrayList<>();
    for (Status.Code code = nextNotice(); code != Status.Code.CANCELLED; code = nextNotice()) {
      unread.add(code);
    }
    return unread;
  }

  public WriteRequest.Builder request(Update... updates) {
    return WriteRequest.newBuilder()
        .setDeviceId(1)
        .setRole(role)
        .setElectionId(id.toProto())
        .addAllUpdates(List.of(updates));
  }

  /** The code of each update if the server gives them, and else the one code of the call. */
  public List<Status.Code> write(WriteRequest.Builder request) throws Exception {
    try {
      stub.write(request.build());
      return List.of(Status.Code.OK);
    } catch (StatusRuntimeException e) {
      List<Status.Code> codes = new ArrayList<>();
      for (var detail : StatusProto.fromThrowable(e).getDetailsList()) {
        int code = detail.unpack(P4RuntimeOuterClass.Error.class).getCanonicalCode();
        codes.add(Status.fromCodeValue(code).getCode());
      }
      return codes.isEmpty() ? List.of(e.getStatus().getCode()) : codes;
    }
  }

  public List<Entity> read(Entity filter) {
    List<Entity> entities = new ArrayList<>();
    stub.read(ReadRequest.newBuilder().setDeviceId(1).addEntities(filter).build())
        .forEachRemaining(reply -> entities.addAll(reply.getEntitiesList()));
    return entities;
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }
}
