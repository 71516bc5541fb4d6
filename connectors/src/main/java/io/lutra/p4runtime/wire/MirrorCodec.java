package io.lutra.p4runtime.wire;

import io.lutra.pipeline.Mirroring;
import java.util.Optional;
import p4.v1.P4RuntimeOuterClass.CloneSessionEntry;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.MeterEntry;

/** Translates the mirror's clone session and meter. */
public final class MirrorCodec {
  private MirrorCodec() {}

  /** The filter for every session. PI fails a Read that names an absent one. */
  public static Entity allSessions() {
    var entity = Entity.newBuilder();
    entity.getPacketReplicationEngineEntryBuilder().getCloneSessionEntryBuilder();
    return entity.build();
  }

  /** One replica of instance 0, by the deprecated port field, is all that Stratum takes. */
  public static Entity encode(Mirroring.Session session) {
    var entity = Entity.newBuilder();
    entity
        .getPacketReplicationEngineEntryBuilder()
        .getCloneSessionEntryBuilder()
        .setSessionId(Mirroring.SESSION_ID)
        .setPacketLengthBytes(session.maxBytes())
        .addReplicasBuilder()
        .setEgressPort(session.port());
    return entity.build();
  }

  /** The port is -1 unless there is exactly one replica. */
  public static Mirroring.Session decode(CloneSessionEntry session) {
    return new Mirroring.Session(
        session.getReplicasCount() == 1 ? session.getReplicas(0).getEgressPort() : -1,
        session.getPacketLengthBytes());
  }

  /** The meter's one cell. With no limit, it is also the filter that reads the cell. */
  public static Entity encode(int meterId, Optional<Mirroring.Limit> limit) {
    var entity = Entity.newBuilder();
    MeterEntry.Builder meter = entity.getMeterEntryBuilder().setMeterId(meterId);
    meter.getIndexBuilder().setIndex(0);
    limit.ifPresent(
        set ->
            meter
                .getConfigBuilder()
                .setCir(set.packetsPerSecond())
                .setCburst(set.burstPackets())
                .setPir(set.packetsPerSecond())
                .setPburst(set.burstPackets()));
    return entity.build();
  }

  public static Optional<Mirroring.Limit> decode(MeterEntry meter) {
    return meter.hasConfig()
        ? Optional.of(
            new Mirroring.Limit(meter.getConfig().getPir(), meter.getConfig().getPburst()))
        : Optional.empty();
  }
}
