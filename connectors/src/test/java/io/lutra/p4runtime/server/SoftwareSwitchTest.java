package io.lutra.p4runtime.server;

import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.p4runtime.wire.Schema;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Dialect.class)
class SoftwareSwitchTest extends ServerRules {
  private final Dialect dialect;
  @AutoClose private final SoftwareSwitch device;

  SoftwareSwitchTest(Dialect dialect) {
    this.dialect = dialect;
    this.device = SoftwareSwitch.builder(PIPELINE).dialect(dialect).start();
  }

  @Override
  String address() {
    return device.address();
  }

  @Override
  Schema schema() {
    return new Schema(P4Infos.of(PIPELINE));
  }

  @Override
  Dialect dialect() {
    return dialect;
  }
}
