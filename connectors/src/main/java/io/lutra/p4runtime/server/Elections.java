package io.lutra.p4runtime.server;

import static io.grpc.Status.Code.ALREADY_EXISTS;
import static io.grpc.Status.Code.FAILED_PRECONDITION;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static io.grpc.Status.Code.OK;
import static io.grpc.Status.Code.PERMISSION_DENIED;
import static io.grpc.Status.Code.RESOURCE_EXHAUSTED;
import static io.lutra.p4runtime.server.Refusals.refuseIf;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import io.lutra.p4runtime.wire.ElectionId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import p4.v1.P4RuntimeOuterClass.MasterArbitrationUpdate;
import p4.v1.P4RuntimeOuterClass.StreamMessageRequest;
import p4.v1.P4RuntimeOuterClass.StreamMessageResponse;
import p4.v1.P4RuntimeOuterClass.Uint128;

/**
 * Decides who is primary. Under Stratum the highest id ever seen for a role wins. PI has no roles
 * and no memory, so the highest connected id wins.
 */
final class Elections {
  private final Dialect dialect;
  private final long deviceId;
  private final List<Client> clients = new ArrayList<>();
  private final Map<String, ElectionId> highestEver = new HashMap<>();

  Elections(Dialect dialect, long deviceId) {
    this.dialect = dialect;
    this.deviceId = deviceId;
  }

  StreamObserver<StreamMessageRequest> open(StreamObserver<StreamMessageResponse> replies) {
    // With a handler set, a notice to a client that has just gone is dropped and does not throw.
    ((ServerCallStreamObserver<StreamMessageResponse>) replies).setOnCancelHandler(() -> {});
    return new Client(replies);
  }

  synchronized void requirePrimary(long device, String role, Optional<Uint128> id) {
    List<Client> rivals = contest(device, role);
    if (dialect == Dialect.PI && rivals.isEmpty() && id.isEmpty()) {
      return;
    }
    ElectionId claimed = id.map(ElectionId::of).orElse(ElectionId.ZERO);
    refuseIf(
        !claimed.equals(highest(rivals, role)) || !holds(rivals, claimed),
        PERMISSION_DENIED,
        "the caller is not primary");
  }

  private List<Client> contest(long device, String role) {
    return clients.stream()
        .filter(c -> c.device == device && (dialect == Dialect.PI || c.role.equals(role)))
        .toList();
  }

  private ElectionId highest(List<Client> rivals, String role) {
    return dialect == Dialect.STRATUM
        ? highestEver.getOrDefault(role, ElectionId.ZERO)
        : rivals.stream().map(c -> c.id).max(Comparator.naturalOrder()).orElse(ElectionId.ZERO);
  }

  private static boolean holds(List<Client> rivals, ElectionId id) {
    return rivals.stream().anyMatch(client -> client.id.equals(id));
  }

  private synchronized void arbitrate(Client client, MasterArbitrationUpdate update) {
    ElectionId id = ElectionId.of(update.getElectionId());
    String role = update.getRole().getName();
    boolean known = clients.contains(client);
    if (dialect == Dialect.STRATUM) {
      refuseIf(update.getDeviceId() == 0, INVALID_ARGUMENT, "device id 0 is invalid");
      refuseIf(id.equals(ElectionId.ZERO), INVALID_ARGUMENT, "election id 0 is invalid");
      refuseIf(!known && update.getDeviceId() != deviceId, NOT_FOUND, "no such device id");
      refuseIf(known && !role.equals(client.role), FAILED_PRECONDITION, "the role changed");
    }
    refuseIf(
        known && update.getDeviceId() != client.device, FAILED_PRECONDITION, "the device changed");
    refuseIf(
        !known && clients.size() >= dialect.maxStreams, RESOURCE_EXHAUSTED, "too many streams");
    List<Client> before = contest(update.getDeviceId(), role);
    refuseIf(
        before.stream().anyMatch(other -> other != client && other.id.equals(id)),
        INVALID_ARGUMENT,
        "the election id is already in use");

    boolean wasPrimary = known && client.id.equals(highest(before, role));
    client.device = update.getDeviceId();
    client.role = role;
    client.id = id;
    if (!known) {
      clients.add(client);
    }
    highestEver.merge(role, id, (a, b) -> a.compareTo(b) >= 0 ? a : b);
    List<Client> rivals = contest(client.device, role);
    boolean changed = wasPrimary || id.equals(highest(rivals, role));
    (changed ? rivals : List.of(client)).forEach(this::inform);
  }

  private synchronized void leave(Client client) {
    boolean wasPrimary =
        client.id.equals(highest(contest(client.device, client.role), client.role));
    if (clients.remove(client) && wasPrimary) {
      contest(client.device, client.role).forEach(this::inform);
    }
  }

  private void inform(Client client) {
    List<Client> rivals = contest(client.device, client.role);
    ElectionId highest = highest(rivals, client.role);
    Status.Code backup = holds(rivals, highest) ? ALREADY_EXISTS : NOT_FOUND;
    Status.Code code = client.id.equals(highest) ? OK : backup;
    var notice =
        MasterArbitrationUpdate.newBuilder()
            .setDeviceId(client.device)
            .setElectionId(highest.toProto())
            .setStatus(com.google.rpc.Status.newBuilder().setCode(code.value()));
    client.replies.onNext(StreamMessageResponse.newBuilder().setArbitration(notice).build());
  }

  private final class Client implements StreamObserver<StreamMessageRequest> {
    private final StreamObserver<StreamMessageResponse> replies;
    private long device;
    private String role = "";
    private ElectionId id = ElectionId.ZERO;
    private boolean refused;

    Client(StreamObserver<StreamMessageResponse> replies) {
      this.replies = replies;
    }

    @Override
    public void onNext(StreamMessageRequest request) {
      if (refused || !request.hasArbitration()) {
        return;
      }
      try {
        arbitrate(this, request.getArbitration());
      } catch (StatusRuntimeException refusal) {
        refused = true;
        leave(this);
        replies.onError(refusal);
      }
    }

    @Override
    public void onError(Throwable thrown) {
      leave(this);
    }

    @Override
    public void onCompleted() {
      leave(this);
      if (!refused) {
        replies.onCompleted();
      }
    }
  }
}
