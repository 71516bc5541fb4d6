package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.Rig.LAYOUT;
import static io.lutra.p4runtime.sink.Rig.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.lutra.fleet.SwitchCounters;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.FieldMatch;
import p4.v1.P4RuntimeOuterClass.ReadResponse;
import p4.v1.P4RuntimeOuterClass.RegisterEntry;
import p4.v1.P4RuntimeOuterClass.TableEntry;
import p4.v1.P4RuntimeOuterClass.Update;

/** The ways in which servers differ in what they take and what they read back. */
class WireFormatTest {
  /** One table of 65,536 keys, as the LUT paper's are. */
  static final Layout WIDE =
      new Layout(
          null,
          "wide",
          List.of(
              CascadeShape.tree(
                  "wide",
                  List.of(new Input("src_port", 8, 8), new Input("dst_port", 8, 8)),
                  2,
                  8)));

  private static final int[] EDGES = {0, 127, 128, 255, 256, 65_535};

  /** https://github.com/stratum/stratum/pull/691 */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shortAndPaddedBytesAreTheSameEntry(boolean padded) {
    byte[] outputs = new byte[1 << 16];
    for (int key : EDGES) {
      outputs[key] = 1;
    }
    Catalogue catalogue = wide(new Lut(outputs, 0));
    try (var rig = new Rig(Dialect.STRATUM, Pipeline.of(WIDE), UnaryOperator.identity())) {
      rig.wiretap.onRead = padded ? WireFormatTest::pad : UnaryOperator.identity();
      install(rig, WIDE, 1, catalogue);
      rig.wiretap.clear();
      install(rig, WIDE, 1, catalogue);

      rig.assertServes(1, catalogue);
      assertThat(rig.wiretap.updates()).isEmpty();
    }
  }

  @Test
  void twoFullBanksAreReadBackAndNeedNoUpdate() {
    byte[] outputs = new byte[1 << 16];
    var random = new Random(1);
    for (int key = 0; key < outputs.length; key++) {
      outputs[key] = (byte) random.nextInt(4);
    }
    Catalogue full = wide(new Lut(outputs, Lut.NONE));
    try (var rig = new Rig(Dialect.PI, Pipeline.of(WIDE), UnaryOperator.identity())) {
      install(rig, WIDE, 1, full);
      ModelBank.entries(rig.pipeline, full, 1).forEach(rig.device.dataPlane()::insert);
      var largestReply = new AtomicInteger();
      rig.wiretap.onRead =
          reply -> {
            largestReply.accumulateAndGet(reply.getSerializedSize(), Math::max);
            return reply;
          };
      rig.wiretap.clear();
      install(rig, WIDE, 1, full);

      assertThat(largestReply).hasValueGreaterThan(4 << 20);
      assertThat(rig.wiretap.updates()).isEmpty();
    }
  }

  /** https://github.com/p4lang/p4runtime/issues/613 */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDefaultEntryInAWildcardReadIsLeftAlone(boolean included) {
    try (var rig = new Rig(Dialect.PI);
        var reader = new RawClient(rig.spec.address())) {
      var everyDefault = TableEntry.newBuilder().setIsDefaultAction(true);
      List<Entity> defaults = reader.read(Entity.newBuilder().setTableEntry(everyDefault).build());
      assertThat(defaults).hasSameSizeAs(rig.pipeline.tables());
      if (included) {
        rig.wiretap.onRead =
            reply -> ReadResponse.newBuilder().addAllEntities(defaults).mergeFrom(reply).build();
      }
      for (int version = 1; version <= 3; version++) {
        install(rig, LAYOUT, version, model(version));
        rig.assertServes(version, model(version));
        assertThat(rig.live().modelBank()).isEqualTo((version - 1) % 2);
      }

      assertThat(rig.wiretap.updates())
          .anyMatch(update -> update.getType() == Update.Type.DELETE)
          .noneMatch(update -> update.getEntity().getTableEntry().getIsDefaultAction());
    }
  }

  /** https://github.com/stratum/stratum/pull/784 */
  @ParameterizedTest
  @EnumSource
  void aBinOverAWholeFieldOmitsItAndHasAPriority(Dialect dialect) {
    try (var rig = new Rig(dialect)) {
      install(rig, LAYOUT, 1, RandomModels.constant(LAYOUT, 2));

      assertThat(written(rig, "lutra.model.cascade.bins_000"))
          .singleElement()
          .satisfies(
              entry -> {
                assertThat(entry.getMatchList()).singleElement().matches(FieldMatch::hasExact);
                assertThat(entry.getPriority()).isPositive();
              });
      assertThat(written(rig, "lutra.model.cascade.preload"))
          .extracting(TableEntry::getPriority)
          .containsExactly(0);
    }
  }

  /** https://github.com/p4lang/tutorials/issues/497 */
  @Test
  void swapsRollbacksAndStatisticsNeedNoRegister() {
    try (var rig = new Rig(Dialect.PI);
        var other = new RawClient(rig.spec.address());
        var job = new TestJob(LAYOUT);
        var counters = new CounterReader(rig.spec, Duration.ofMinutes(1))) {
      Entity registers = Entity.newBuilder().setRegisterEntry(RegisterEntry.newBuilder()).build();
      assertThatThrownBy(() -> other.read(registers)).hasMessageContaining("UNIMPLEMENTED");

      int[] verdicts = {1, 2, 1};
      for (int i = 0; i < verdicts.length; i++) {
        job.install(rig.spec, i + 1, RandomModels.constant(LAYOUT, verdicts[i]));
        rig.device.dataPlane().process(new byte[60], 0, 60, 0);
      }

      assertThat(counters.read().verdicts())
          .containsExactly(new SwitchCounters.Cell(1, 1, 2), new SwitchCounters.Cell(1, 2, 1));
    }
  }

  /** With a new job, which must learn everything from the switch. */
  private static void install(Rig rig, Layout layout, long version, Catalogue catalogue) {
    try (var job = new TestJob(layout)) {
      job.install(rig.spec, version, catalogue);
    }
  }

  private static Catalogue wide(Lut lut) {
    var bins = new Quantiser(EDGES, new int[] {0, 127, 128, 255, 1, 2});
    var shape = (CascadeShape) WIDE.shape("wide");
    return RandomModels.catalogue(
        WIDE, List.of(new Cascade(shape, List.of(bins, bins), List.of(lut))));
  }

  private static List<TableEntry> written(Rig rig, String table) {
    return rig.wiretap.updates().stream()
        .map(update -> update.getEntity().getTableEntry())
        .filter(entry -> entry.getTableId() == rig.schema.table(table).id())
        .toList();
  }

  private static ReadResponse pad(ReadResponse reply) {
    var padded = reply.toBuilder();
    for (Entity.Builder entity : padded.getEntitiesBuilderList()) {
      if (entity.hasTableEntry()) {
        entity.getTableEntryBuilder().getMatchBuilderList().forEach(WireFormatTest::pad);
        var action = entity.getTableEntryBuilder().getActionBuilder().getActionBuilder();
        action.getParamsBuilderList().forEach(param -> param.setValue(pad(param.getValue())));
      }
    }
    return padded.build();
  }

  private static void pad(FieldMatch.Builder match) {
    if (match.hasExact()) {
      match.getExactBuilder().setValue(pad(match.getExact().getValue()));
    } else if (match.hasRange()) {
      FieldMatch.Range range = match.getRange();
      match.getRangeBuilder().setLow(pad(range.getLow())).setHigh(pad(range.getHigh()));
    } else {
      FieldMatch.Ternary ternary = match.getTernary();
      match.getTernaryBuilder().setValue(pad(ternary.getValue())).setMask(pad(ternary.getMask()));
    }
  }

  private static ByteString pad(ByteString value) {
    return ByteString.copyFrom(new byte[2]).concat(value);
  }
}
