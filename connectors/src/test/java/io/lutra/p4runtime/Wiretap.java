package io.lutra.p4runtime;

import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import p4.v1.P4RuntimeOuterClass.ReadResponse;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

/** Records what a software switch is sent, and makes it misbehave. */
public final class Wiretap implements ServerInterceptor {
  /** May block, change the request, or throw a {@link StatusRuntimeException} to refuse it. */
  public volatile UnaryOperator<WriteRequest> onWrite = UnaryOperator.identity();

  public volatile UnaryOperator<ReadResponse> onRead = UnaryOperator.identity();

  private final Queue<Object> requests = new ConcurrentLinkedQueue<>();

  public <T> List<T> requests(Class<T> type) {
    return requests.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public List<Update> updates() {
    return requests(WriteRequest.class).stream().flatMap(w -> w.getUpdatesList().stream()).toList();
  }

  /** Offers of an id that could displace someone, as opposed to asking who is primary. */
  public long bids() {
    return requests(StreamMessageRequest.class).stream()
        .filter(request -> request.getArbitration().getElectionId().getHigh() != 0)
        .count();
  }

  public void clear() {
    requests.clear();
  }

  @Override
  @SuppressWarnings("unchecked")
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    var answering =
        new SimpleForwardingServerCall<>(call) {
          @Override
          public void sendMessage(A reply) {
            super.sendMessage(reply instanceof ReadResponse read ? (A) onRead.apply(read) : reply);
          }
        };
    return new SimpleForwardingServerCallListener<>(next.startCall(answering, headers)) {
      private boolean refused;

      @Override
      public void onMessage(Q request) {
        requests.add(request);
        try {
          super.onMessage(
              request instanceof WriteRequest write ? (Q) onWrite.apply(write) : request);
        } catch (StatusRuntimeException refusal) {
          refused = true;
          call.close(
              refusal.getStatus(),
              Objects.requireNonNullElse(refusal.getTrailers(), new Metadata()));
        }
      }

      @Override
      public void onHalfClose() {
        if (!refused) {
          super.onHalfClose();
        }
      }
    };
  }
}
