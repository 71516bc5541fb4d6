package io.lutra.loop;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.bmv2.Bmv2Switch;
import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Layouts;
import io.lutra.targets.Bmv2;
import io.lutra.targets.Namespace;
import io.lutra.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole loop against real BMv2. All of it runs in a network namespace with no route out. */
class Bmv2LoopTest {
  @Test
  void learnsAFloodThroughTheTapAndDropsItOnceToldTo(@TempDir Path folder) throws Exception {
    Programs.find(Bmv2Switch.PROGRAM);
    SwitchSpec.Program program = Bmv2.compile(Layouts.DEFAULT).setting(false);
    Path log = folder.resolve("scenario.log");
    try (var namespace = new Namespace()) {
      List<String> command = new ArrayList<>(namespace.launcher());
      command.addAll(
          Bmv2Scenario.java(
              Bmv2Scenario.class, folder.toString(), program.p4info(), program.deviceConfig()));
      Process scenario =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        assertThat(scenario.waitFor(6, MINUTES)).isTrue();
      } finally {
        scenario.descendants().forEach(ProcessHandle::destroyForcibly);
        scenario.destroyForcibly();
        System.out.println(Files.readString(log));
      }
      assertThat(scenario.exitValue()).as(Files.readString(log)).isZero();
    }
  }
}
