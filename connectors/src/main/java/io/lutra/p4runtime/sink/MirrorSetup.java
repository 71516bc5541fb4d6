package io.lutra.p4runtime.sink;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.lutra.p4runtime.wire.MirrorCodec;
import io.lutra.pipeline.Mirroring;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.Update;

/** Keeps a switch's mirror session and its rate limit, which belong to no bank. */
final class MirrorSetup {
  /** Targets round a meter's rate to what they can count. */
  private static final double RATE_TOLERANCE = 0.02;

  private final SwitchWriter writer;
  private final Optional<Mirroring.Session> session;
  private Mirroring.@Nullable Limit applied;

  MirrorSetup(SwitchWriter writer, Optional<Integer> port) {
    this.writer = writer;
    // BMv2 refuses a session that truncates, so the v1model program does that by itself.
    int maxBytes = writer.schema().isV1model() ? 0 : Mirroring.MAX_BYTES;
    this.session = port.map(number -> new Mirroring.Session(number, maxBytes));
  }

  CompletableFuture<Void> apply(Mirroring.Limit limit) {
    if (limit.equals(applied)) {
      return completedFuture(null);
    }
    int meterId = writer.schema().meterId();
    List<Entity> filters = new ArrayList<>(List.of(MirrorCodec.encode(meterId, Optional.empty())));
    session.ifPresent(wanted -> filters.add(MirrorCodec.allSessions()));
    return writer
        .connection()
        .read(filters)
        .thenCompose(
            held -> {
              List<Update> updates = new ArrayList<>();
              if (applied != null || !holdsRate(held, limit)) {
                updates.add(
                    update(Update.Type.MODIFY, MirrorCodec.encode(meterId, Optional.of(limit))));
              }
              session.flatMap(wanted -> sessionUpdate(held, wanted)).ifPresent(updates::add);
              return writer.write(updates);
            })
        .thenRun(() -> applied = limit);
  }

  private static boolean holdsRate(List<Entity> held, Mirroring.Limit wanted) {
    double rate = (double) wanted.packetsPerSecond();
    return held.stream()
        .flatMap(entity -> MirrorCodec.decode(entity.getMeterEntry()).stream())
        .anyMatch(limit -> Math.abs(limit.packetsPerSecond() / rate - 1) <= RATE_TOLERANCE);
  }

  private static Optional<Update> sessionUpdate(List<Entity> held, Mirroring.Session wanted) {
    Optional<Mirroring.Session> found =
        held.stream()
            .map(entity -> entity.getPacketReplicationEngineEntry().getCloneSessionEntry())
            .filter(entry -> entry.getSessionId() == Mirroring.SESSION_ID)
            .findFirst()
            .map(MirrorCodec::decode);
    Update.Type type = found.isPresent() ? Update.Type.MODIFY : Update.Type.INSERT;
    return found.equals(Optional.of(wanted))
        ? Optional.empty()
        : Optional.of(update(type, MirrorCodec.encode(wanted)));
  }

  private static Update update(Update.Type type, Entity entity) {
    return Update.newBuilder().setType(type).setEntity(entity).build();
  }
}
