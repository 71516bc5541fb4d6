package io.lutra.p4runtime.sink;

import static io.lutra.p4runtime.sink.TestJob.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.p4runtime.Wiretap;
import io.lutra.p4runtime.server.Dialect;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import p4.v1.P4RuntimeOuterClass.ReadRequest;

/** A software switch on a TCP port, with a wiretap and a view of its tables. */
final class Rig implements AutoCloseable {
  /** Two cascades, the default one of about two thousand entries. */
  static final Layout LAYOUT =
      new Layout(null, "cascade", RandomModels.EVERY_KIND.models().subList(0, 2));

  final Wiretap wiretap = new Wiretap();
  final SoftwareSwitch device;
  final SwitchSpec spec;
  final Pipeline pipeline;
  final Schema schema;

  Rig(Dialect dialect) {
    this(dialect, Pipeline.of(LAYOUT), UnaryOperator.identity());
  }

  Rig(Dialect dialect, Pipeline pipeline, UnaryOperator<SoftwareSwitch.Builder> options) {
    this.pipeline = pipeline;
    schema = new Schema(P4Infos.of(pipeline));
    device =
        options.apply(SoftwareSwitch.builder(pipeline).dialect(dialect).intercept(wiretap)).start();
    spec = device.spec("s1");
  }

  static Catalogue model(long seed) {
    return RandomModels.catalogue(LAYOUT, seed);
  }

  List<TableEntry> entries(String table) {
    return device.dataPlane().read(table);
  }

  Live live() {
    return Live.from(entries(Live.TABLE).get(0));
  }

  void assertServes(long version, Catalogue catalogue) {
    Live live = live();
    assertThat(live.version()).isEqualTo(version);
    Set<TableEntry> held =
        pipeline.tables(TableSpec.Role.MODEL).stream()
            .flatMap(table -> entries(table.name()).stream())
            .filter(entry -> entry.key().bank() == live.modelBank())
            .collect(Collectors.toSet());
    Set<TableEntry> wanted = Set.copyOf(ModelBank.entries(pipeline, catalogue, live.modelBank()));
    assertThat(held.equals(wanted)).as("the live bank holds version %d", version).isTrue();
  }

  /** Lets the sink make several more passes, in which it could do what it must not. */
  void awaitPolls() {
    int before = wiretap.requests(ReadRequest.class).size();
    patiently().until(() -> wiretap.requests(ReadRequest.class).size() >= before + 5);
  }

  @Override
  public void close() {
    device.close();
  }
}
