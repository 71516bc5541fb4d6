package io.lutra.bench;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Layout;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.pipeline.Pipeline;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/**
 * A switch to measure updates on: real BMv2 if it is installed, and else the software switch.
 *
 * @param program loading it empties the switch
 */
record UpdateTarget(SwitchSpec spec, ForwardingPipelineConfig program, Runnable stop)
    implements AutoCloseable {

  static boolean hasBmv2() {
    return Stream.of(Bmv2Program.COMPILER, Bmv2Switch.PROGRAM).allMatch(UpdateTarget::isOnPath);
  }

  static UpdateTarget start(Layout layout, Path folder) throws IOException {
    Pipeline pipeline = Pipeline.of(layout);
    if (!hasBmv2()) {
      var device = SoftwareSwitch.start(layout, 1);
      var program = ForwardingPipelineConfig.newBuilder().setP4Info(P4Infos.of(pipeline)).build();
      return new UpdateTarget(
          SwitchSpec.of("software", device.address(), 1), program, device::close);
    }
    Bmv2Program files = Bmv2Program.compile(pipeline, folder);
    var program = ProgramFiles.read(files.p4info(), files.deviceConfig());
    var device = Bmv2Switch.onLoopback(folder.resolve("bmv2.log"));
    return new UpdateTarget(
        SwitchSpec.of("bmv2", device.address(), Bmv2Switch.DEVICE_ID), program, device::close);
  }

  private static boolean isOnPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  @Override
  public void close() {
    stop.run();
  }
}
