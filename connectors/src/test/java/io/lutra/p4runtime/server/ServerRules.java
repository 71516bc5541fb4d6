package io.lutra.p4runtime.server;

import static io.grpc.Status.Code.ALREADY_EXISTS;
import static io.grpc.Status.Code.INVALID_ARGUMENT;
import static io.grpc.Status.Code.NOT_FOUND;
import static io.grpc.Status.Code.OK;
import static io.grpc.Status.Code.PERMISSION_DENIED;
import static io.grpc.Status.Code.RESOURCE_EXHAUSTED;
import static io.grpc.Status.Code.UNIMPLEMENTED;
import static io.grpc.Status.Code.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static p4.v1.P4RuntimeOuterClass.Update.Type.DELETE;
import static p4.v1.P4RuntimeOuterClass.Update.Type.INSERT;
import static p4.v1.P4RuntimeOuterClass.Update.Type.MODIFY;

import com.google.protobuf.ByteString;
import io.grpc.Status;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.wire.ElectionId;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import p4.v1.P4RuntimeOuterClass;
import p4.v1.P4RuntimeOuterClass.Update;
import p4.v1.P4RuntimeOuterClass.WriteRequest;

/** What a P4Runtime server does. Real BMv2 and the software switch must pass the same tests. */
abstract class ServerRules {
  static final Pipeline PIPELINE = Pipeline.of(Layouts.DEFAULT);
  private static final TableSpec SELECTOR = PIPELINE.plan().selector();

  private final List<RawClient> clients = new ArrayList<>();

  /** Of a server that has the default program, no entries and no clients. */
  abstract String address();

  abstract Schema schema();

  abstract Dialect dialect();

  @AfterEach
  void disconnect() {
    clients.forEach(RawClient::close);
  }

  @Test
  void onlyTheHighestIdWrites() throws Exception {
    RawClient low = primary();
    RawClient high = client();

    assertThat(high.bid(0, 20)).isEqualTo(OK);
    assertThat(low.nextNotice()).isEqualTo(ALREADY_EXISTS);
    assertThat(low.write(low.request(range(INSERT, 0)))).containsExactly(PERMISSION_DENIED);
    assertThat(high.write(high.request(range(INSERT, 0)))).containsExactly(OK);
    assertThat(client().bid(0, 20)).isEqualTo(INVALID_ARGUMENT);
  }

  @Test
  void whenThePrimaryLeavesOnlyPiPromotesABackup() {
    RawClient primary = primary();
    RawClient backup = client();
    assertThat(backup.bid(0, 5)).isEqualTo(ALREADY_EXISTS);
    primary.leave();

    assertThat(backup.nextNotice()).isEqualTo(byDialect(OK, NOT_FOUND));
  }

  @Test
  void piTakesWhatStratumRefusesAtArbitration() {
    assertThat(client().bid(0, 0)).isEqualTo(byDialect(OK, INVALID_ARGUMENT));
    assertThat(client().bid(7, "", ElectionId.ONE)).isEqualTo(byDialect(OK, NOT_FOUND));
  }

  @Test
  void onlyStratumHasRoles() {
    primary();

    assertThat(client().bid(1, "other", ElectionId.ONE)).isEqualTo(byDialect(ALREADY_EXISTS, OK));
  }

  @Test
  void streamsAreLimited() {
    int most = dialect() == Dialect.PI ? 16 : 5;
    IntStream.rangeClosed(1, most).forEach(id -> assertThat(client().bid(0, id)).isEqualTo(OK));

    assertThat(client().bid(0, 99)).isEqualTo(RESOURCE_EXHAUSTED);
  }

  @Test
  void withNobodyConnectedPiTakesAWriteWithNoIdAndStratumAnEmptyOne() throws Exception {
    RawClient client = client();

    assertThat(client.write(client.request(range(INSERT, 0)).clearElectionId()))
        .containsExactly(byDialect(OK, PERMISSION_DENIED));
    assertThat(client.write(client.request())).containsExactly(byDialect(PERMISSION_DENIED, OK));
  }

  @Test
  void eachUpdateHasItsOwnError() throws Exception {
    RawClient client = primary();

    assertThat(
            client.write(
                client.request(
                    range(INSERT, 0), range(INSERT, 0), range(MODIFY, 1), range(DELETE, 2))))
        .containsExactly(OK, ALREADY_EXISTS, NOT_FOUND, NOT_FOUND);
    assertThat(client.read(schema().table(SELECTOR.name()).wildcard()))
        .containsExactly(range(INSERT, 0).getEntity());
  }

  @Test
  void aFullTableSaysSo() throws Exception {
    RawClient client = primary();
    Update[] tooMany =
        IntStream.rangeClosed(0, SELECTOR.size())
            .mapToObj(i -> range(INSERT, i))
            .toArray(Update[]::new);

    assertThat(client.write(client.request(tooMany)))
        .endsWith(OK, byDialect(UNKNOWN, RESOURCE_EXHAUSTED));
  }

  @Test
  void batchesAreNeverAtomic() throws Exception {
    RawClient client = primary();
    var request =
        client.request(range(INSERT, 0)).setAtomicity(WriteRequest.Atomicity.DATAPLANE_ATOMIC);

    assertThat(client.write(request)).containsExactly(byDialect(UNIMPLEMENTED, INVALID_ARGUMENT));
  }

  @Test
  void malformedEntriesAreRefused() throws Exception {
    RawClient client = primary();
    ByteString zero = ByteString.fromHex("0000");
    List<Update> malformed =
        List.of(
            edited(entry -> entry.setPriority(0)),
            edited(entry -> entry.removeMatch(0)),
            edited(
                entry ->
                    entry.getMatchBuilder(0).getExactBuilder().setValue(ByteString.fromHex("02"))),
            edited(entry -> entry.getMatchBuilder(1).getRangeBuilder().setHigh(zero)),
            edited(
                entry ->
                    entry
                        .getMatchBuilder(1)
                        .getRangeBuilder()
                        .setLow(zero)
                        .setHigh(ByteString.fromHex("ffff"))),
            edited(entry -> entry.setTableId(0x02AB_CDEF)),
            edited(entry -> entry.clearMatch().setPriority(0).setIsDefaultAction(true)));

    assertThat(client.write(client.request().addAllUpdates(malformed)))
        .hasSameSizeAs(malformed)
        .containsOnly(INVALID_ARGUMENT);
  }

  @Test
  void piMistakesTheShortFormOfOneBytesRangeForAWholeField() throws Exception {
    RawClient client = primary();
    Update.Builder shortest = range(INSERT, 0, 255).toBuilder();
    var entry = shortest.getEntityBuilder().getTableEntryBuilder();
    entry.getMatchBuilder(1).getRangeBuilder().setHigh(ByteString.fromHex("ff"));

    assertThat(client.write(client.request(shortest.build())))
        .containsExactly(byDialect(INVALID_ARGUMENT, OK));
  }

  @Test
  void lutrasFormOfEveryRangeBetweenByteEdgesIsTakenAndReadBack() throws Exception {
    RawClient client = primary();
    TableCodec table = schema().table(SELECTOR.name());
    long[] edges = {0, 1, 127, 128, 255, 256, 0xFF00, 0xFFFE, 0xFFFF};
    for (int low = 0; low < edges.length; low++) {
      for (int high = low; high < edges.length; high++) {
        Update insert = range(INSERT, edges[low], edges[high]);

        assertThat(client.write(client.request(insert))).as("%s", insert).containsExactly(OK);
        assertThat(table.decodeAll(client.read(table.wildcard())))
            .isEqualTo(table.decodeAll(List.of(insert.getEntity())));
        assertThat(client.write(client.request(range(DELETE, edges[low], edges[high]))))
            .containsExactly(OK);
      }
    }
  }

  @Test
  void theDefaultEntryIsConstant() throws Exception {
    RawClient client = primary();
    Update update = edited(entry -> entry.clearMatch().setPriority(0).setIsDefaultAction(true));

    assertThat(client.write(client.request(update.toBuilder().setType(MODIFY).build())))
        .containsExactly(PERMISSION_DENIED);
  }

  private Update range(Update.Type type, int index) {
    return range(type, 10L * index + 1, 10L * index + 9);
  }

  private Update range(Update.Type type, long low, long high) {
    var key = SELECTOR.key(new Match.Exact(0), new Match.Range(low, high));
    return schema()
        .table(SELECTOR.name())
        .update(type, new TableEntry(key, SELECTOR.action().call()));
  }

  private Update edited(Consumer<P4RuntimeOuterClass.TableEntry.Builder> edit) {
    Update.Builder update = range(INSERT, 0).toBuilder();
    edit.accept(update.getEntityBuilder().getTableEntryBuilder());
    return update.build();
  }

  private Status.Code byDialect(Status.Code pi, Status.Code stratum) {
    return dialect() == Dialect.PI ? pi : stratum;
  }

  private RawClient primary() {
    RawClient client = client();
    assertThat(client.bid(0, 10)).isEqualTo(OK);
    return client;
  }

  private RawClient client() {
    var client = new RawClient(address());
    clients.add(client);
    return client;
  }
}
