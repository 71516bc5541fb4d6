package io.lutra.p4runtime.server;

import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static io.grpc.Status.Code.UNIMPLEMENTED;
import static io.lutra.p4runtime.server.Refusals.refusal;
import static io.lutra.p4runtime.server.Refusals.refuseIf;

import io.lutra.p4runtime.wire.MirrorCodec;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Mirroring;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import p4.config.v1.P4InfoOuterClass.Table;
import p4.v1.P4RuntimeOuterClass.CounterEntry;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.TableEntry;

/** Answers a Read's filters from a device. An id of zero is a wildcard. */
record Reads(Dialect dialect, Device device) {
  Stream<Entity> matching(Entity filter) {
    if (filter.hasTableEntry()) {
      return entries(filter.getTableEntry());
    }
    if (filter.hasCounterEntry()) {
      return counters(filter.getCounterEntry());
    }
    if (filter.hasMeterEntry()) {
      return meter(filter.getMeterEntry().getMeterId());
    }
    if (filter.getPacketReplicationEngineEntry().hasCloneSessionEntry()) {
      return session(
          filter.getPacketReplicationEngineEntry().getCloneSessionEntry().getSessionId());
    }
    throw refusal(UNIMPLEMENTED, "cannot read a " + filter.getEntityCase());
  }

  private Stream<Entity> entries(TableEntry filter) {
    refuseIf(
        dialect == Dialect.STRATUM
            && filter.getMatchCount() == 0
            && (filter.hasAction() || filter.getPriority() != 0),
        INVALID_ARGUMENT,
        "a Read cannot filter by action or priority");
    Stream<TableCodec> tables =
        filter.getTableId() == 0
            ? device.schema().tables().stream()
            : Stream.of(
                device.schema().table(filter.getTableId()).orElseThrow(Refusals::unknownId));
    return tables.flatMap(
        table -> filter.getIsDefaultAction() ? defaultEntry(table) : entries(table, filter));
  }

  private Stream<Entity> entries(TableCodec table, TableEntry filter) {
    var key = Optional.of(filter).filter(given -> given.getMatchCount() > 0).map(table::decodeKey);
    return device.plane().read(table.name()).stream()
        .filter(entry -> key.isEmpty() || key.get().equals(entry.key()))
        .map(table::encode);
  }

  private Stream<Entity> defaultEntry(TableCodec table) {
    return device.config().getP4Info().getTablesList().stream()
        .filter(described -> described.getPreamble().getId() == table.id())
        .map(Table::getConstDefaultActionId)
        .map(
            action -> {
              Entity.Builder entity = table.wildcard().toBuilder();
              var entry = entity.getTableEntryBuilder().setIsDefaultAction(true);
              entry.getActionBuilder().getActionBuilder().setActionId(action);
              return entity.build();
            });
  }

  private Stream<Entity> counters(CounterEntry filter) {
    List<Counter> counters =
        Arrays.stream(Counter.values())
            .filter(c -> filter.getCounterId() == 0 || filter.getCounterId() == idOf(c))
            .toList();
    if (counters.isEmpty()) {
      throw Refusals.unknownId();
    }
    return counters.stream().flatMap(counter -> cells(counter, filter));
  }

  private int idOf(Counter counter) {
    return device.schema().counterId(counter);
  }

  private Stream<Entity> cells(Counter counter, CounterEntry filter) {
    long wanted = filter.getIndex().getIndex();
    refuseIf(wanted < 0 || wanted >= counter.size(), INVALID_ARGUMENT, "the index is out of range");
    long[] packets = device.plane().cells(counter);
    int id = idOf(counter);
    return IntStream.range(0, packets.length)
        .filter(index -> !filter.hasIndex() || index == wanted)
        .mapToObj(
            index -> {
              var entity = Entity.newBuilder();
              CounterEntry.Builder cell = entity.getCounterEntryBuilder().setCounterId(id);
              cell.getIndexBuilder().setIndex(index);
              cell.getDataBuilder().setPacketCount(packets[index]);
              return entity.build();
            });
  }

  private Stream<Entity> meter(int wanted) {
    int id = device.schema().meterId();
    if (wanted != 0 && wanted != id) {
      throw Refusals.unknownId();
    }
    return Stream.of(MirrorCodec.encode(id, device.plane().mirrorLimit()));
  }

  private Stream<Entity> session(int wanted) {
    Optional<Mirroring.Session> session =
        device.plane().mirrorSession().filter(any -> wanted == 0 || wanted == Mirroring.SESSION_ID);
    refuseIf(wanted != 0 && session.isEmpty(), NOT_FOUND, "there is no such session");
    return session.stream().map(MirrorCodec::encode);
  }
}
