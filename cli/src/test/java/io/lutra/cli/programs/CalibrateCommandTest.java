package io.lutra.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.lutra.bmv2.Bmv2Program;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.cli.Cli;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Yaml;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.ModelFolder;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.RandomModels;
import io.lutra.pipeline.TableEntry;
import io.lutra.targets.Bmv2;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrateCommandTest {
  private static final Layout LAYOUT = Layouts.DEFAULT;

  @TempDir private Path models;

  @BeforeEach
  void writeModels() {
    ModelFolder.write(models, RandomModels.catalogue(LAYOUT, 1));
  }

  @Test
  void realBmv2GivesCostsThatASwitchsSettingsTake(@TempDir Path folder) throws IOException {
    Bmv2Program program = Bmv2.compile(LAYOUT);
    try (Bmv2Switch bmv2 = Bmv2.start(folder)) {
      String address = bmv2.address();
      run("push", address, "--p4info", program.p4info(), "--device-config", program.deviceConfig());

      Cli run =
          run(
              "calibrate",
              address,
              "--duration=2500ms",
              "--pid=" + bmv2.process().pid(),
              "--bmv2-packets=" + bmv2.packetAddress());

      assertThat(run.status()).as(run.err()).isZero();
      var costs = Yaml.parse("name: s\naddress: a:1\n" + run.out(), SwitchSpec.class).costs();
      assertThat(costs.keySet()).containsAll(LAYOUT.names()).contains(SwitchSpec.UNINSPECTED);
      assertThat(costs.values()).allMatch(seconds -> seconds > 0);
      assertThat(run("push", address).out()).contains("as version 2");
    }
  }

  @Test
  void anIdleSwitchIsReportedAndGoesBackToWhatItServed() {
    try (var device = SoftwareSwitch.start(LAYOUT, 1)) {
      assertThat(run("calibrate", device.address(), "--duration=500ms").status()).isEqualTo(2);
      assertThat(device.dataPlane().read(Live.TABLE)).isEmpty();

      run("push", device.address());
      List<TableEntry> before = serving(device);
      ModelFolder.write(models, RandomModels.catalogue(LAYOUT, 2));

      Cli run = run("calibrate", device.address(), "--duration=500ms");

      assertThat(run.err()).contains("the switch counted 0 packets");
      assertThat(serving(device)).isEqualTo(before);
    }
  }

  @Test
  void badOptionsAreRefusedBeforeTheSwitchIsTouched() {
    try (var device = SoftwareSwitch.start(LAYOUT, 1)) {
      for (String option :
          List.of("--bmv2-packets=no-port", "--traffic=a.pcap", "--duration=1ms")) {
        assertThat(run("calibrate", device.address(), option).status()).as(option).isEqualTo(2);
      }
      assertThat(device.dataPlane().pipeline().tables())
          .allMatch(table -> device.dataPlane().entryCount(table.name()) == 0);
    }
  }

  /** The live entry and the banks that it names. After one push, both have the same number. */
  private static List<TableEntry> serving(SoftwareSwitch device) {
    int bank = Live.from(device.dataPlane().read(Live.TABLE).get(0)).modelBank();
    return device.dataPlane().pipeline().tables().stream()
        .flatMap(table -> device.dataPlane().read(table.name()).stream())
        .filter(entry -> entry.table().equals(Live.TABLE) || entry.key().bank() == bank)
        .toList();
  }

  private Cli run(String command, String address, Object... more) {
    Object[] words = {command, models, "--switch", address};
    return Cli.run(ObjectArrays.concat(words, more, Object.class));
  }
}
