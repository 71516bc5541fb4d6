package io.lutra.p4runtime.server;

import static io.grpc.Status.Code.FAILED_PRECONDITION;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static io.grpc.Status.Code.UNIMPLEMENTED;
import static io.lutra.p4runtime.server.Refusals.refusal;
import static io.lutra.p4runtime.server.Refusals.refuseIf;

import io.grpc.StatusRuntimeException;
import io.grpc.stub.StreamObserver;
import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeGrpc;
import p4.v1.P4RuntimeOuterClass.CapabilitiesRequest;
import p4.v1.P4RuntimeOuterClass.CapabilitiesResponse;
import p4.v1.P4RuntimeOuterClass.GetForwardingPipelineConfigRequest;
import p4.v1.P4RuntimeOuterClass.GetForwardingPipelineConfigResponse;
import p4.v1.P4RuntimeOuterClass.ReadRequest;
import p4.v1.P4RuntimeOuterClass.ReadResponse;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigRequest;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigResponse;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.StreamMessageResponse;
import p4.v1.P4RuntimeOuterClass.WriteRequest;
import p4.v1.P4RuntimeOuterClass.WriteResponse;

/** The calls of P4Runtime, for one device from its start to its stop. */
final class P4RuntimeService extends P4RuntimeGrpc.P4RuntimeImplBase {
  private final Dialect dialect;
  private final long deviceId;
  private final Layout layout;
  private final Elections elections;
  private volatile @Nullable Device device;

  P4RuntimeService(Dialect dialect, long deviceId, Layout layout, @Nullable Device device) {
    this.dialect = dialect;
    this.deviceId = deviceId;
    this.layout = layout;
    this.elections = new Elections(dialect, deviceId);
    this.device = device;
  }

  Optional<Device> device() {
    return Optional.ofNullable(device);
  }

  @Override
  public StreamObserver<StreamMessageRequest> streamChannel(
      StreamObserver<StreamMessageResponse> replies) {
    return elections.open(replies);
  }

  @Override
  public void write(WriteRequest request, StreamObserver<WriteResponse> replies) {
    answer(
        replies,
        () -> {
          // Stratum answers an empty Write before it looks at the caller.
          if (dialect == Dialect.PI || request.getUpdatesCount() > 0) {
            elections.requirePrimary(
                request.getDeviceId(),
                request.getRole(),
                Optional.of(request.getElectionId()).filter(id -> request.hasElectionId()));
            Device target = programmed(request.getDeviceId());
            refuseIf(
                request.getAtomicity() != WriteRequest.Atomicity.CONTINUE_ON_ERROR,
                dialect.atomicBatch,
                "only CONTINUE_ON_ERROR is supported");
            synchronized (target) {
              new Updates(dialect, target).applyAll(request.getUpdatesList());
            }
          }
          return WriteResponse.getDefaultInstance();
        });
  }

  /** Like both real servers, it answers in one message, however large. */
  @Override
  public void read(ReadRequest request, StreamObserver<ReadResponse> replies) {
    answer(
        replies,
        () -> {
          var reads = new Reads(dialect, programmed(request.getDeviceId()));
          var reply = ReadResponse.newBuilder();
          request.getEntitiesList().stream().flatMap(reads::matching).forEach(reply::addEntities);
          return reply.build();
        });
  }

  @Override
  public void setForwardingPipelineConfig(
      SetForwardingPipelineConfigRequest request,
      StreamObserver<SetForwardingPipelineConfigResponse> replies) {
    answer(
        replies,
        () -> {
          elections.requirePrimary(
              request.getDeviceId(),
              request.getRole(),
              Optional.of(request.getElectionId()).filter(id -> request.hasElectionId()));
          refuseIf(request.getDeviceId() != deviceId, NOT_FOUND, "no such device id");
          switch (request.getAction()) {
            case VERIFY -> Device.load(request.getConfig(), layout);
            case VERIFY_AND_COMMIT -> device = Device.load(request.getConfig(), layout);
            case UNSPECIFIED, UNRECOGNIZED -> throw refusal(INVALID_ARGUMENT, "no action is set");
            default -> throw refusal(UNIMPLEMENTED, request.getAction() + " is not supported");
          }
          return SetForwardingPipelineConfigResponse.getDefaultInstance();
        });
  }

  @Override
  public void getForwardingPipelineConfig(
      GetForwardingPipelineConfigRequest request,
      StreamObserver<GetForwardingPipelineConfigResponse> replies) {
    answer(
        replies,
        () -> {
          if (dialect == Dialect.STRATUM && request.getDeviceId() == deviceId && device == null) {
            return GetForwardingPipelineConfigResponse.getDefaultInstance();
          }
          var config = programmed(request.getDeviceId()).config().toBuilder();
          switch (request.getResponseType()) {
            case COOKIE_ONLY -> config.clearP4Info().clearP4DeviceConfig();
            case P4INFO_AND_COOKIE -> config.clearP4DeviceConfig();
            case DEVICE_CONFIG_AND_COOKIE -> config.clearP4Info();
            default -> {}
          }
          return GetForwardingPipelineConfigResponse.newBuilder().setConfig(config).build();
        });
  }

  @Override
  public void capabilities(
      CapabilitiesRequest request, StreamObserver<CapabilitiesResponse> replies) {
    answer(
        replies, () -> CapabilitiesResponse.newBuilder().setP4RuntimeApiVersion("1.3.0").build());
  }

  /** To PI, a wrong device id is just a device with no program. */
  private Device programmed(long id) {
    refuseIf(dialect == Dialect.STRATUM && id != deviceId, NOT_FOUND, "no such device id");
    return device()
        .filter(loaded -> id == deviceId)
        .orElseThrow(() -> refusal(FAILED_PRECONDITION, "the device has no program"));
  }

  private static <T> void answer(StreamObserver<T> replies, Supplier<T> handler) {
    T reply;
    try {
      reply = handler.get();
    } catch (StatusRuntimeException e) {
      replies.onError(e);
      return;
    } catch (BadInputException | IllegalArgumentException e) {
      replies.onError(refusal(INVALID_ARGUMENT, String.valueOf(e.getMessage())));
      return;
    }
    replies.onNext(reply);
    replies.onCompleted();
  }
}
