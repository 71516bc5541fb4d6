package io.lutra.targets;

import static io.lutra.packet.HeaderParser.TCP;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.lutra.bmv2.Bmv2Program;
import io.lutra.dataplane.Frames;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import io.lutra.program.Architecture;
import io.lutra.program.ProgramSource;
import io.lutra.testing.Programs;
import io.lutra.testing.SharedData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import p4.config.v1.P4InfoOuterClass.P4Info;
import p4.v1.P4RuntimeOuterClass.Entity;
import p4.v1.P4RuntimeOuterClass.TableEntry;
import p4.v1.P4RuntimeOuterClass.Update;

/** The detector inside another program, and the replacement of one program by another. */
class Bmv2HostProgramTest {
  private static final Layout LAYOUT = Layouts.DEFAULT;
  private static final Shares ALL = Shares.allTo(LAYOUT.defaultModel());
  private static final int DOS = RandomModels.CLASSES.indexOf("dos");
  private static final Catalogue ALL_DOS = RandomModels.constant(LAYOUT, DOS);
  private static final byte[] WEB = Frames.ip("198.51.100.1", TCP, 40_000, 80);
  private static final byte[] ALLOWED = Frames.ip("10.0.0.1", TCP, 40_000, 80);

  @TempDir private Path folder;

  @Test
  void theExampleRouterKeepsItsEntriesAndItsController() throws Exception {
    Programs.find(Bmv2Program.COMPILER);
    ProgramSource.write(Pipeline.of(LAYOUT), Architecture.V1MODEL, folder);
    Path source = SharedData.PROJECT_ROOT.resolve("p4/examples/router.p4");
    var router = Bmv2Program.compile(Files.copy(source, folder.resolve("router.p4")), folder);
    P4Info p4info = ProgramFiles.p4info(router.p4info());
    List<Entity> routes = List.of(route(p4info, 192), route(p4info, 10));

    try (var testbed = new Testbed(LAYOUT, router, folder);
        var host = new BlockingConnection(testbed.spec, TestJob.QUICK.limits())) {
      Primary controller = host.run(open -> Candidate.forCommand().bid(open, false, lost -> {}));
      host.run(open -> controller.load(ProgramFiles.read(router.p4info(), router.deviceConfig())));
      long cookie = host.run(Connection::cookie);
      insert(host, controller, routes.get(0));

      // BMv2 has no roles, so while the router's controller is primary, Lutra stands back.
      testbed.job.store.put(1L, ALL_DOS);
      var policy = Wires.mirrorAll("actions: {dos: drop}, allow: [10.0.0.0/8]");
      testbed.job.expect(new SwitchGoal.Serve(testbed.spec, 1, ALL, policy, 0), State.DEPOSED);
      insert(host, controller, routes.get(1));
      testbed.wires.send(WEB);
      assertThat(testbed.wires.nextForwarded()).isEqualTo(WEB);

      host.run(open -> controller.resign());
      long now = System.currentTimeMillis();
      for (long version = 1; version <= 3; version++) {
        testbed.job.store.put(version, RandomModels.constant(LAYOUT, version == 2 ? 1 : DOS));
        testbed.job.reach(new SwitchGoal.Serve(testbed.spec, version, ALL, policy, now));
      }
      testbed.wires.send(WEB);
      assertThat(testbed.wires.nextMirrored()[3] & 0x0F).isEqualTo(DOS);
      assertThat(testbed.wires.pass(ALLOWED).forwarded()).isEqualTo(ALLOWED);

      var wildcard = TableEntry.newBuilder().setTableId(routes.get(0).getTableEntry().getTableId());
      List<Entity> filter = List.of(Entity.newBuilder().setTableEntry(wildcard).build());
      List<Entity> found = host.run(open -> open.read(filter));
      assertThat(found).containsExactlyInAnyOrderElementsOf(routes);
      assertThat(host.<Long>run(Connection::cookie)).isEqualTo(cookie);
    }
  }

  @Test
  void aNewLayoutIsLoadedOnlyWhenAskedFor() throws Exception {
    Layout upgraded = RandomModels.EVERY_KIND;
    Bmv2Program program = Bmv2.compile(upgraded);
    try (var testbed = new Testbed(LAYOUT, folder);
        var next = new TestJob(upgraded)) {
      testbed.serve(1, ALL_DOS, ALL, Wires.mirrorAll(""));
      testbed.job.close();
      next.store.put(2L, RandomModels.constant(upgraded, 1));
      Shares shares = Shares.allTo(upgraded.defaultModel());

      SwitchSpec cautious = Bmv2.spec(testbed.bmv2.address(), program.setting(false));
      var refused = new SwitchGoal.Serve(cautious, 2, shares, Wires.mirrorAll(""), 0);
      assertThat(next.expect(refused, State.FAILED).detail()).contains("program.replace");
      assertThat(testbed.wires.pass(WEB).report().verdict).isEqualTo(DOS);

      SwitchSpec replacing = Bmv2.spec(testbed.bmv2.address(), program.setting(true));
      var status = next.reach(new SwitchGoal.Serve(replacing, 2, shares, Wires.mirrorAll(""), 0));
      assertThat(status.residentModels()).containsExactlyInAnyOrderElementsOf(upgraded.names());
      assertThat(testbed.wires.pass(WEB).report().verdict).isEqualTo(1);
    }
  }

  private static void insert(BlockingConnection host, Primary controller, Entity entity) {
    var update = Update.newBuilder().setType(Update.Type.INSERT).setEntity(entity).build();
    host.run(open -> controller.write(List.of(update), Update::toString, written -> {}));
  }

  /** Sends a /8 to port 1. */
  private static Entity route(P4Info p4info, int firstByte) {
    var table =
        p4info.getTablesList().stream()
            .filter(candidate -> candidate.getPreamble().getName().equals("Route.routes"))
            .findFirst()
            .orElseThrow();
    var entry = TableEntry.newBuilder().setTableId(table.getPreamble().getId());
    entry
        .addMatchBuilder()
        .setFieldId(1)
        .getLpmBuilder()
        .setValue(ByteString.copyFrom(new byte[] {(byte) firstByte, 0, 0, 0}))
        .setPrefixLen(8);
    entry
        .getActionBuilder()
        .getActionBuilder()
        .setActionId(table.getActionRefs(0).getId())
        .addParamsBuilder()
        .setParamId(1)
        .setValue(ByteString.copyFrom(new byte[] {1}));
    return Entity.newBuilder().setTableEntry(entry).build();
  }
}
