package io.lutra.targets;

import static io.lutra.packet.HeaderParser.TCP;
import static io.lutra.packet.HeaderParser.UDP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lutra.dataplane.DataPlane;
import io.lutra.dataplane.Frames;
import io.lutra.feature.Feature;
import io.lutra.feature.Report;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchCounters;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.sink.StopDropping;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.packet.Bytes;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanBank;
import io.lutra.pipeline.RandomModels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What real BMv2 does with its verdicts, in the default program. */
class Bmv2PolicyTest {
  private static final Layout LAYOUT = Layouts.DEFAULT;
  private static final int DOS = RandomModels.CLASSES.indexOf("dos");
  private static final Catalogue ALL_DOS = RandomModels.constant(LAYOUT, DOS);
  private static final Shares ALL = Shares.allTo(LAYOUT.defaultModel());
  private static final byte[] WEB = Frames.ip("198.51.100.1", TCP, 40_000, 80);
  private static final byte[] BGP = Frames.ip("198.51.100.1", TCP, 179, 40_000);

  @AutoClose private Testbed testbed;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    testbed = new Testbed(LAYOUT, folder);
  }

  @Test
  void withNoEntriesItForwardsAndCounts() throws Exception {
    var program = Bmv2.compile(LAYOUT);
    try (var link = new BlockingConnection(testbed.spec, TestJob.QUICK.limits())) {
      Primary primary = link.run(open -> Candidate.forCommand().bid(open, false, lost -> {}));
      link.run(open -> primary.load(ProgramFiles.read(program.p4info(), program.deviceConfig())));
    }
    testbed.wires.send(WEB);

    assertThat(testbed.wires.nextForwarded()).isEqualTo(WEB);
    assertThat(testbed.counters().verdicts()).containsExactly(new SwitchCounters.Cell(0, 0, 1));
  }

  @Test
  void withNoModelItMirrorsAndItsEpochsEnd() throws Exception {
    testbed.serve(0, ALL_DOS, Shares.NONE, Wires.mirrorAll(""));
    Report first = testbed.wires.pass(WEB).report();
    assertThat(List.of(first.model, first.verdict, (int) first.version)).containsOnly(0);

    int flowPackets = Feature.FLOW_PACKETS.ordinal();
    for (int count : new int[] {2, 1}) {
      TestJob.patiently()
          .until(() -> testbed.wires.pass(WEB).report().features[flowPackets] == count);
    }
  }

  @Test
  void itDropsWhatTheSoftwareSwitchDropsAndMirrorsItFirst() throws Exception {
    Policy policy = Wires.mirrorAll("actions: {dos: drop}, allow: [10.0.0.0/8, 'fe80::/10']");
    testbed.serve(1, ALL_DOS, ALL, policy);
    var plane = new DataPlane(Pipeline.of(LAYOUT));
    ModelBank.entries(plane.pipeline(), ALL_DOS, 0).forEach(plane::insert);
    PlanBank.entries(plane.pipeline(), ALL_DOS, ALL, policy, 0).forEach(plane::insert);
    plane.insert(new Live(0, 0, 1, true).entry(plane.pipeline()));
    var frames = new ArrayList<>(Frames.awkward(1000, 2));
    frames.addAll(List.of(WEB, Frames.ip("198.51.100.1", UDP, 123, 80), BGP));

    int dropped = 0;
    for (byte[] frame : frames) {
      testbed.wires.send(frame);
      assertThat(testbed.wires.nextMirrored()[3] & 0x0F).isEqualTo(DOS);
      if (plane.process(frame, 0, frame.length, 0).action == Policy.Action.DROP) {
        dropped++;
      } else {
        assertThat(testbed.wires.nextForwarded()).isEqualTo(frame);
      }
    }
    assertThat(dropped).isBetween(200, 800);
    assertThat(testbed.counters().dropped()).isEqualTo(dropped);

    assertThat(StopDropping.on(testbed.spec, TestJob.QUICK)).isTrue();
    assertThat(testbed.wires.pass(WEB).forwarded()).isEqualTo(WEB);
  }

  @Test
  void markingSetsTheDscpAndKeepsTheChecksumRight() throws Exception {
    testbed.serve(1, ALL_DOS, ALL, Wires.mirrorAll("actions: {dos: mark}"));

    for (int words = 5; words <= 15; words++) {
      byte[] frame = WEB.clone();
      frame[14] = (byte) (0x40 | words);
      frame[15] = 0x03;
      byte[] expected = frame.clone();
      expected[15] = 8 << 2 | 0x03;
      Bytes.put16(expected, 24, 0);
      Bytes.put16(expected, 24, Frames.ipv4Checksum(expected, 14));

      Wires.Passage passage = testbed.wires.pass(frame);
      assertThat(passage.forwarded()).isEqualTo(expected);
      byte[] mirrored = passage.mirrored();
      assertThat(frame).startsWith(Arrays.copyOfRange(mirrored, Report.BYTES, mirrored.length));
    }
    byte[] ipv6 = testbed.wires.pass(Frames.ip("2001:db8::1", UDP, 1, 80)).forwarded();
    assertThat(Bytes.u16(ipv6, 14)).isEqualTo(0x6000 | 8 << 6);
    assertThat(testbed.wires.pass(BGP).forwarded()).isEqualTo(BGP);
  }

  @Test
  void sharesAreFollowedAndMirrorsAreSampledAndLimited() throws Exception {
    testbed.serve(
        1,
        ALL_DOS,
        new Shares(Map.of(LAYOUT.defaultModel(), Shares.TOTAL / 4)),
        Yaml.parse(
            "mirror: {normalOneIn: 16, attackOneIn: 2, maxPacketsPerSecond: 1}", Policy.class));
    long startNanos = System.nanoTime();
    for (int i = 0; i < 4000; i++) {
      testbed.wires.send(WEB);
      testbed.wires.nextForwarded();
    }
    double seconds = (System.nanoTime() - startNanos) / 1e9;

    // The margins are six standard deviations, and the meter lets one packet through each second.
    SwitchCounters counters = testbed.counters();
    assertThat(counters.packets()).isEqualTo(4000);
    assertThat(counters.verdicts().get(1).packets()).isCloseTo(1000, within(165L));
    assertThat((double) counters.mirrorLimited())
        .isCloseTo(3000 / 16.0 + 1000 / 2.0, within(145 + seconds));
    assertThat(testbed.wires.nextMirrored()[2] & 0x0F).isIn(1, 4);
  }
}
