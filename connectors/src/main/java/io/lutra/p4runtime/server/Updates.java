package io.lutra.p4runtime.server;

import static io.grpc.Status.Code.ALREADY_EXISTS;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static io.grpc.Status.Code.PERMISSION_DENIED;
import static io.grpc.Status.Code.UNIMPLEMENTED;
import static io.lutra.p4runtime.server.Refusals.refusal;
import static io.lutra.p4runtime.server.Refusals.refuseIf;

import com.google.protobuf.Any;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.lutra.dataplane.DataPlane;
import io.lutra.dataplane.WriteResult;
import io.lutra.p4runtime.wire.Bytestrings;
import io.lutra.p4runtime.wire.MirrorCodec;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Mirroring;
import java.util.List;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.CloneSessionEntry;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.FieldMatch;
import p4.v1.P4RuntimeOuterClass.MeterConfig;
import p4.v1.P4RuntimeOuterClass.MeterEntry;
import p4.v1.P4RuntimeOuterClass.TableEntry;
import p4.v1.P4RuntimeOuterClass.Update;

/** Applies a Write's updates to a device, each by itself. */
record Updates(Dialect dialect, Device device) {
  private static final Any SUCCESS = Any.pack(P4RuntimeOuterClass.Error.getDefaultInstance());

  /** Goes on past a bad update, and then fails with an error for every update, in order. */
  void applyAll(List<Update> updates) {
    var outcome = com.google.rpc.Status.newBuilder();
    for (Update update : updates) {
      try {
        apply(update);
        outcome.addDetails(SUCCESS);
      } catch (StatusRuntimeException e) {
        addFailure(outcome, e.getStatus());
      } catch (IllegalArgumentException e) {
        addFailure(outcome, Status.INVALID_ARGUMENT.withDescription(e.getMessage()));
      }
    }
    if (outcome.getCode() != Status.Code.OK.value()) {
      throw StatusProto.toStatusRuntimeException(outcome.build());
    }
  }

  private static void addFailure(com.google.rpc.Status.Builder outcome, Status failure) {
    var error =
        P4RuntimeOuterClass.Error.newBuilder()
            .setCanonicalCode(failure.getCode().value())
            .setMessage(String.valueOf(failure.getDescription()));
    outcome.setCode(Status.Code.UNKNOWN.value()).addDetails(Any.pack(error.build()));
  }

  private void apply(Update update) {
    Update.Type type = update.getType();
    refuseIf(
        type == Update.Type.UNSPECIFIED || type == Update.Type.UNRECOGNIZED,
        INVALID_ARGUMENT,
        "the update has no type");
    Entity entity = update.getEntity();
    if (entity.hasTableEntry()) {
      writeEntry(type, entity.getTableEntry());
    } else if (entity.hasMeterEntry()) {
      writeMeter(type, entity.getMeterEntry());
    } else if (entity.getPacketReplicationEngineEntry().hasCloneSessionEntry()) {
      writeSession(type, entity.getPacketReplicationEngineEntry().getCloneSessionEntry());
    } else {
      throw refusal(UNIMPLEMENTED, "cannot write a " + entity.getEntityCase());
    }
  }

  private void writeEntry(Update.Type type, TableEntry entry) {
    TableCodec table = device.schema().table(entry.getTableId()).orElseThrow(Refusals::unknownId);
    if (entry.getIsDefaultAction()) {
      refuseIf(type != Update.Type.MODIFY, INVALID_ARGUMENT, "a default entry takes only MODIFY");
      throw refusal(PERMISSION_DENIED, "the default action is constant");
    }
    refuseIf(entry.getPriority() > dialect.maxPriority, INVALID_ARGUMENT, "priority is too large");
    refuseIf(
        dialect == Dialect.PI && entry.getMatchList().stream().anyMatch(Updates::spansOneByte),
        INVALID_ARGUMENT,
        "PI takes the range from 00 to ff for a whole field");
    DataPlane plane = device.plane();
    WriteResult result =
        switch (type) {
          case INSERT -> insert(table, table.decode(entry));
          case MODIFY -> plane.modify(table.decode(entry));
          default -> plane.delete(table.decodeKey(entry));
        };
    refuseIf(result == WriteResult.DUPLICATE, ALREADY_EXISTS, "the entry exists");
    refuseIf(result == WriteResult.MISSING, NOT_FOUND, "there is no such entry");
    refuseIf(result == WriteResult.FULL, dialect.tableFull, "the table is full");
    refuseIf(
        result == WriteResult.INVALID,
        INVALID_ARGUMENT,
        "bad priority or match; a field that matches anything must be left out");
  }

  private static boolean spansOneByte(FieldMatch match) {
    return match.getRange().getLow().equals(Bytestrings.of(0))
        && match.getRange().getHigh().equals(Bytestrings.of(0xFF));
  }

  /** The loaded P4Info may declare a smaller table than the layout asks for. */
  private WriteResult insert(TableCodec table, io.lutra.pipeline.TableEntry entry) {
    WriteResult result = device.plane().insert(entry);
    if (result == WriteResult.OK && device.plane().entryCount(table.name()) > table.size()) {
      device.plane().delete(entry.key());
      return WriteResult.FULL;
    }
    return result;
  }

  private void writeMeter(Update.Type type, MeterEntry meter) {
    if (meter.getMeterId() != device.schema().meterId()) {
      throw Refusals.unknownId();
    }
    refuseIf(type != Update.Type.MODIFY, INVALID_ARGUMENT, "a meter takes only MODIFY");
    refuseIf(dialect == Dialect.PI && !meter.hasIndex(), UNIMPLEMENTED, "no wildcard writes");
    refuseIf(meter.getIndex().getIndex() != 0, INVALID_ARGUMENT, "the index is out of range");
    MeterConfig config = meter.getConfig();
    refuseIf(
        config.getCir() < 0 || config.getCir() > config.getPir() || config.getPburst() < 0,
        INVALID_ARGUMENT,
        "bad meter rates");
    device.plane().setMirrorLimit(MirrorCodec.decode(meter).orElse(null));
  }

  private void writeSession(Update.Type type, CloneSessionEntry session) {
    int id = session.getSessionId();
    refuseIf(id < 1 || id > dialect.maxCloneSession, INVALID_ARGUMENT, "bad clone session id");
    refuseIf(id != Mirroring.SESSION_ID, UNIMPLEMENTED, "only Lutra's clone session exists");
    boolean exists = device.plane().mirrorSession().isPresent();
    refuseIf(type == Update.Type.INSERT && exists, ALREADY_EXISTS, "the session exists");
    refuseIf(type != Update.Type.INSERT && !exists, NOT_FOUND, "there is no such session");
    if (type == Update.Type.DELETE) {
      device.plane().setMirrorSession(null);
      return;
    }
    refuseIf(session.getReplicasCount() != 1, UNIMPLEMENTED, "a session takes one replica");
    if (dialect == Dialect.PI) {
      refuseIf(session.getClassOfService() != 0, UNIMPLEMENTED, "no classes of service");
    } else {
      refuseIf(session.getReplicas(0).getInstance() != 0, INVALID_ARGUMENT, "instance must be 0");
    }
    device.plane().setMirrorSession(MirrorCodec.decode(session));
  }
}
