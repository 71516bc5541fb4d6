package io.lutra.p4runtime.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.protobuf.ByteString;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanBank;
import io.lutra.pipeline.RandomModels;
import io.lutra.pipeline.TableEntry;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import p4.config.v1.P4InfoOuterClass.P4Info;

class CodecTest {
  private static final Pipeline PIPELINE = Pipeline.of(RandomModels.EVERY_KIND);
  private static final Policy POLICY =
      Yaml.parse("{actions: {dos: drop}, allow: ['ff02::1', 10.0.0.0/8, '::/0']}", Policy.class);

  @Property(seed = "1")
  void numbersTakeTheFewestBytesAndReadBackPadded(
      @ForAll long value, @ForAll @IntRange(max = 12) int padding) {
    ByteString bytes = Bytestrings.of(value);
    var unsigned = new BigInteger(Long.toUnsignedString(value));

    assertThat(new BigInteger(1, bytes.toByteArray())).isEqualTo(unsigned);
    assertThat(bytes.size()).isEqualTo(Math.max(1, (unsigned.bitLength() + 7) / 8));
    assertThat(Bytestrings.toLong(ByteString.copyFrom(new byte[padding]).concat(bytes), 64))
        .isEqualTo(value);
  }

  @Property(seed = "2")
  void onlyBytesThatFitAreRead(
      @ForAll byte[] bytes, @ForAll @IntRange(min = 1, max = 64) int bits) {
    var number = new BigInteger(1, bytes);
    if (bytes.length > 0 && number.bitLength() <= bits) {
      assertThat(Bytestrings.toLong(ByteString.copyFrom(bytes), bits))
          .isEqualTo(number.longValue());
    } else {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Bytestrings.toLong(ByteString.copyFrom(bytes), bits));
    }
  }

  @Property(seed = "3", tries = 10)
  void everyEntryComesBackFromAnyPrefixAndOrder(@ForAll long seed) {
    Catalogue catalogue = RandomModels.catalogue(PIPELINE.layout(), seed);
    var shares = new Shares(Map.of("dense", 1, "single", 9));
    var schema = new Schema(asForTofino(new Random(seed)));

    assertThat(schema.pipeline(PIPELINE.layout())).isEqualTo(PIPELINE);
    assertThat(schema.counterId(Counter.DROPPED)).isNotZero();
    for (TableEntry entry :
        Iterables.concat(
            ModelBank.entries(PIPELINE, catalogue, 1),
            PlanBank.entries(PIPELINE, catalogue, shares, POLICY, 0))) {
      TableCodec table = schema.table(entry.table());
      assertThat(table.decodeAll(List.of(table.encode(entry)))).containsExactly(entry);
    }
  }

  @Example
  void aHostsTablesAreNotLutras() {
    P4Info.Builder host = P4Infos.of(PIPELINE).toBuilder();
    host.addTablesBuilder()
        .getPreambleBuilder()
        .setId(0x02FF_FFFF)
        .setName("Ingress.not_lutra.live");

    assertThat(new Schema(host.build()).table(0x02FF_FFFF)).isEmpty();
  }

  @Example
  void aFieldOfAnotherWidthIsRefused() {
    P4Info.Builder edited = P4Infos.of(PIPELINE).toBuilder();
    edited.getTablesBuilder(1).getMatchFieldsBuilder(1).setBitwidth(8);

    assertThatThrownBy(() -> new Schema(edited.build()).pipeline(PIPELINE.layout()))
        .hasMessageContaining("lutra.selector");
  }

  private static P4Info asForTofino(Random random) {
    P4Info.Builder p4info = P4Infos.of(PIPELINE).toBuilder();
    Stream.concat(
            p4info.getTablesBuilderList().stream().map(table -> table.getPreambleBuilder()),
            p4info.getCountersBuilderList().stream().map(counter -> counter.getPreambleBuilder()))
        .forEach(preamble -> preamble.setName("pipe." + preamble.getName()));
    for (var table : p4info.getTablesBuilderList()) {
      var fields = new ArrayList<>(table.getMatchFieldsList());
      Collections.shuffle(fields, random);
      table.clearMatchFields().addAllMatchFields(fields);
    }
    return p4info.build();
  }
}
