package io.lutra.targets;

import static io.lutra.pipeline.RandomModels.EVERY_KIND;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.capture.CaptureReader;
import io.lutra.data.Manifest;
import io.lutra.dataplane.Frames;
import io.lutra.feature.CounterSettings;
import io.lutra.fleet.SwitchCounters;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import io.lutra.program.Architecture;
import io.lutra.program.ProgramSource;
import io.lutra.testing.Programs;
import io.lutra.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real BMv2 against Java, frame by frame, with every kind of model sharing the traffic. */
class Bmv2AgreementTest {
  @TempDir private Path folder;

  @Test
  void onTheTestSplitAndTheSampleCapturesWithTheirOwnTimes() throws Exception {
    var captures = new ArrayList<Path>();
    Manifest.read(SharedData.path("packets/test.csv"))
        .captures()
        .forEach(capture -> captures.add(capture.file()));
    try (var samples = Files.list(SharedData.path("captures"))) {
      // That one holds netlink messages, not frames.
      samples.filter(f -> !f.endsWith("microsecs_big_endian.pcap")).sorted().forEach(captures::add);
    }
    var frames = new ArrayList<byte[]>();
    for (Path capture : captures) {
      CaptureReader.forEach(capture, f -> frames.add(Agreement.stamp(f.copy(), f.timeNanos)));
    }

    assertThat(frames).hasSizeGreaterThan(48_294);
    agree(EVERY_KIND, frames);
  }

  /** Sixteen slots collide, five bits saturate, and time jumps both ways and round the tag. */
  @Test
  void onAwkwardFramesWithTinyCounters() throws Exception {
    var tiny = new CounterSettings(4, 5, 21);
    var random = new Random(1);
    List<byte[]> frames = Frames.awkward(12_000, 1);
    long timeNanos = 1L << 40;
    for (byte[] frame : frames) {
      long[] jumps = {-(1L << 21), 1L << 25, 1L << 37};
      timeNanos += random.nextInt(1000) == 0 ? jumps[random.nextInt(3)] : random.nextInt(5000);
      Agreement.stamp(frame, timeNanos);
    }
    agree(new Layout(tiny, null, EVERY_KIND.models()), frames);
  }

  private void agree(Layout layout, List<byte[]> frames) throws Exception {
    Catalogue catalogue = RandomModels.catalogue(layout, 7);
    var agreement = new Agreement(catalogue, true);
    try (var testbed = new Testbed(layout, withStampedTime(layout), folder)) {
      testbed.serve(1, catalogue, Testbed.evenly(layout.names()), Wires.mirrorAll(""));
      testbed.wires.pass(frames, agreement);

      SwitchCounters counters = testbed.counters();
      assertThat(counters.newFlows()).isEqualTo(agreement.newFlows);
      for (String model : layout.names()) {
        assertThat(
                counters.verdicts().stream()
                    .filter(cell -> cell.model() == layout.idOf(model))
                    .mapToLong(SwitchCounters.Cell::packets)
                    .sum())
            .isEqualTo(agreement.framesByModel.get(model).longValue());
        assertThat(agreement.verdictsByModel.get(model)).as(model).hasSizeGreaterThan(1);
      }
    }
    assertThat(agreement.frames()).isEqualTo(frames.size());
    System.out.println("frames that agree: " + agreement.framesByModel);
  }

  private Bmv2Program withStampedTime(Layout layout) throws IOException {
    Programs.find(Bmv2Program.COMPILER);
    Path main = ProgramSource.write(Pipeline.of(layout), Architecture.V1MODEL, folder);
    Files.writeString(main, Agreement.STAMPED_TIME + Files.readString(main));
    return Bmv2Program.compile(main, folder);
  }
}
