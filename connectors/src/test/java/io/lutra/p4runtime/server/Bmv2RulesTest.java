package io.lutra.p4runtime.server;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.p4runtime.RawClient;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.targets.Bmv2;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigRequest;

/** Shows that the software switch's idea of PI is true of the real one. */
class Bmv2RulesTest extends ServerRules {
  private Bmv2Switch device;
  private Schema schema;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Bmv2Program program = Bmv2.compile(PIPELINE.layout());
    var config = ProgramFiles.read(program.p4info(), program.deviceConfig());
    schema = new Schema(config.getP4Info());
    device = Bmv2.start(folder);
    try (var loader = new RawClient(device.address())) {
      loader.stub.setForwardingPipelineConfig(
          SetForwardingPipelineConfigRequest.newBuilder()
              .setDeviceId(Bmv2Switch.DEVICE_ID)
              .setAction(SetForwardingPipelineConfigRequest.Action.VERIFY_AND_COMMIT)
              .setConfig(config)
              .build());
    }
  }

  @AfterEach
  void stop() {
    if (device != null) {
      device.close();
    }
  }

  @Override
  String address() {
    return device.address();
  }

  @Override
  Schema schema() {
    return schema;
  }

  @Override
  Dialect dialect() {
    return Dialect.PI;
  }
}
