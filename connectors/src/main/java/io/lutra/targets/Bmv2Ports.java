package io.lutra.targets;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.protobuf.ByteString;
import com.google.protobuf.Empty;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ClientCalls;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Sends frames into a BMv2 that was started with {@code --dp-grpc-server-addr}, and receives what
 * it sends out. BMv2 serves one such client at a time. Its queue to each port holds 64 frames and
 * drops the rest, so a sender that must lose nothing keeps fewer than that in flight.
 */
public final class Bmv2Ports implements AutoCloseable {
  /** Called on gRPC's thread, in the order in which frames leave the switch. */
  @FunctionalInterface
  public interface Receiver {
    void receive(int port, byte[] frame);
  }

  // Both of the service's messages have these fields. Three numbers do not merit generated classes.
  private static final int DEVICE_ID = 2;
  private static final int PORT = 3;
  private static final int FRAME = 4;

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int MOST_TRIES = 1000;
  private static final MethodDescriptor<Empty, Empty> PACKET_STREAM =
      MethodDescriptor.newBuilder(
              ProtoUtils.marshaller(Empty.getDefaultInstance()),
              ProtoUtils.marshaller(Empty.getDefaultInstance()))
          .setType(MethodDescriptor.MethodType.BIDI_STREAMING)
          .setFullMethodName("p4.bm.DataplaneInterface/PacketStream")
          .build();

  private final String address;
  private final long deviceId;
  private final ManagedChannel channel;
  private final ClientCall<Empty, Empty> call;
  private final Semaphore stirred = new Semaphore(0);
  private volatile @Nullable Status end;

  /** The switch must have its program, since the service starts only then. */
  public Bmv2Ports(String address, long deviceId, Receiver receiver) throws IOException {
    this.address = address;
    this.deviceId = deviceId;
    channel =
        Grpc.newChannelBuilder(address, InsecureChannelCredentials.create())
            .directExecutor()
            .disableRetry()
            .build();
    awaitService(channel, address);
    call = channel.newCall(PACKET_STREAM, CallOptions.DEFAULT);
    call.start(
        new ClientCall.Listener<>() {
          @Override
          public void onMessage(Empty message) {
            UnknownFieldSet fields = message.getUnknownFields();
            List<Long> port = fields.getField(PORT).getVarintList();
            receiver.receive(
                port.isEmpty() ? 0 : port.get(0).intValue(),
                ByteString.copyFrom(fields.getField(FRAME).getLengthDelimitedList()).toByteArray());
          }

          @Override
          public void onReady() {
            stirred.release();
          }

          @Override
          public void onClose(Status status, Metadata trailers) {
            end = status;
            stirred.release();
          }
        },
        new Metadata());
    call.request(Integer.MAX_VALUE);
  }

  /** BMv2 starts the service a moment after it has a program. An empty stream finds out when. */
  private static void awaitService(ManagedChannel channel, String address) throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        var options = CallOptions.DEFAULT.withDeadlineAfter(PATIENCE);
        // A request with no frame is ignored.
        ClientCalls.blockingServerStreamingCall(
                channel, PACKET_STREAM, options, Empty.getDefaultInstance())
            .forEachRemaining(leftOver -> {});
        return;
      } catch (StatusRuntimeException e) {
        if (!"not ready".equals(e.getStatus().getDescription()) || tries == MOST_TRIES) {
          channel.shutdownNow();
          throw new IOException("BMv2 takes no packets at " + address + ": " + e.getMessage());
        }
        Uninterruptibles.sleepUninterruptibly(PATIENCE.dividedBy(MOST_TRIES));
      }
    }
  }

  /** Sends a frame in by a port, waiting while the switch is behind. It serves one thread. */
  public void send(int port, byte[] frame) throws IOException {
    while (end != null || !call.isReady()) {
      if (end != null || !Uninterruptibles.tryAcquireUninterruptibly(stirred, PATIENCE)) {
        throw new IOException(
            "BMv2 takes no packets at " + address + ": " + (end == null ? "timed out" : end));
      }
    }
    call.sendMessage(
        Empty.newBuilder()
            .setUnknownFields(
                UnknownFieldSet.newBuilder()
                    .addField(DEVICE_ID, Field.newBuilder().addVarint(deviceId).build())
                    .addField(PORT, Field.newBuilder().addVarint(port).build())
                    .addField(
                        FRAME,
                        Field.newBuilder().addLengthDelimited(ByteString.copyFrom(frame)).build())
                    .build())
            .build());
  }

  /** Frames that the switch has not yet taken are lost. */
  @Override
  public void close() {
    channel.shutdownNow();
  }
}
