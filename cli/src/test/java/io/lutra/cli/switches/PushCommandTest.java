package io.lutra.cli.switches;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import io.lutra.bmv2.Bmv2Program;
import io.lutra.cli.Cli;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Json;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Input;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.model.Lut;
import io.lutra.model.ModelFolder;
import io.lutra.model.Quantiser;
import io.lutra.p4runtime.Specs;
import io.lutra.p4runtime.Wiretap;
import io.lutra.p4runtime.server.SoftwareSwitch;
import io.lutra.p4runtime.sink.TestJob;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import io.lutra.targets.Bmv2;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import p4.v1.P4RuntimeOuterClass.SetForwardingPipelineConfigRequest;

class PushCommandTest {
  private static final Pipeline PIPELINE = Pipeline.of(Layouts.DEFAULT);

  private final Wiretap wiretap = new Wiretap();
  @TempDir private Path models;

  @AutoClose
  private final SoftwareSwitch device = SoftwareSwitch.builder(PIPELINE).intercept(wiretap).start();

  @BeforeEach
  void writeModels() {
    ModelFolder.write(models, RandomModels.catalogue(Layouts.DEFAULT, 1));
  }

  @Test
  void eachPushIsAHigherVersionAndWritesOnlyWhatDiffers() throws IOException {
    JsonNode first = Json.MAPPER.readTree(push("--json").out());
    assertThat(first.get("entriesWritten").asInt())
        .isEqualTo(wiretap.updates().size())
        .isGreaterThan(ModelFolder.read(models).defaultEntry().model().tableEntries() / 2);
    assertThat(first.get("installMillis").isIntegralNumber()).isTrue();

    assertThat(push().out()).startsWith("Installed cascade as version 2: 1 entries written");
    assertThat(push("--model", "single").out()).startsWith("Installed single as version 3");
    assertThat(device.dataPlane().process(new byte[60], 0, 60, 0).model).isEqualTo(2);
  }

  @Test
  void aPolicyFileTurnsDroppingOn() throws IOException {
    ModelFolder.write(models, RandomModels.constant(Layouts.DEFAULT, 2));
    Path policy = Files.writeString(models.resolve("policy.yaml"), "actions: {doss: drop}");
    assertRefused(push("--policy", policy), "no class 'doss'");

    Files.writeString(policy, "{actions: {dos: drop}, dropControlTraffic: true}");
    assertThat(push("--policy", policy).status()).isZero();
    assertThat(device.dataPlane().process(new byte[60], 0, 60, 0).action)
        .isEqualTo(Policy.Action.DROP);
  }

  @Test
  void aLiveJobIsDisplacedOnlyWithTakeOver() {
    try (var job = new TestJob(Layouts.DEFAULT)) {
      job.install(device.spec("s1"), 8, RandomModels.constant(Layouts.DEFAULT, 1));
      Cli refused = push();

      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err()).contains("--take-over");
      assertThat(push("--take-over").out()).contains("version 9");
    }
  }

  @Test
  void modelsOfAnotherLayoutAreRefused() {
    ModelFolder.write(models, RandomModels.constant(RandomModels.EVERY_KIND, 1));

    assertRefused(push(), "the program has layout");
  }

  @Test
  void featuresThatNoSwitchComputesAreRefused() {
    var shape = CascadeShape.tree("flows", List.of(new Input("Flow IAT Mean", 1, 1)), 2, 1);
    var bin = new Quantiser(new int[] {0}, new int[] {0});
    var model = new Cascade(shape, List.of(bin), List.of(new Lut(new byte[2], 0)));
    ModelFolder.write(
        models, RandomModels.catalogue(new Layout(null, null, List.of(shape)), List.of(model)));

    assertRefused(push(), "a switch cannot compute these features: Flow IAT Mean");
  }

  @Test
  void aModelThatDoesNotFitIsRefusedBeforeItsProgramIsLoaded() throws IOException {
    var p4info = P4Infos.of(PIPELINE).toBuilder();
    p4info.getTablesBuilderList().forEach(table -> table.setSize(64));
    SwitchSpec.Program files = Specs.program(models, p4info.build(), "binary");

    assertRefused(
        push(
            "--p4info",
            files.p4info(),
            "--device-config",
            files.deviceConfig(),
            "--replace-program"),
        "does not fit");
    assertThat(wiretap.requests(SetForwardingPipelineConfigRequest.class)).isEmpty();
  }

  @Test
  void badOptionsAreNamed() {
    assertRefused(push("--p4info", "only.txtpb"), "go together");
    assertRefused(
        push("--p4info", "absent.txtpb", "--device-config", "x"), "absent.txtpb: no such");
    assertRefused(push("--model", "singel"), "single");
    assertRefused(push("--mirror-port", "-1"), "mirror");
    assertRefused(
        Cli.run("push", models, "--switch", device.address(), "--device-id", 2), "device id");
  }

  @Test
  void aDeadSwitchIsAFailureWithNoStackTrace() {
    device.close();
    Cli result = push();

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains(device.address(), "Connection refused").hasLineCount(1);
  }

  @Test
  void loadsAFreshBmv2AndThenUsesItsProgram() throws IOException {
    Bmv2Program program = Bmv2.compile(Layouts.DEFAULT);
    try (var bmv2 = Bmv2.start(models)) {
      Object[] plain = {"push", models, "--switch", bmv2.address(), "--device-id", 1};
      Object[] files = {"--p4info", program.p4info(), "--device-config", program.deviceConfig()};

      assertThat(Cli.run(plain).err()).contains("the switch has no program");
      assertThat(Cli.run(ObjectArrays.concat(plain, files, Object.class)).out())
          .contains("version 1");
      assertThat(Cli.run(ObjectArrays.concat(plain, files, Object.class)).out())
          .contains("version 2");
      assertThat(Cli.run(plain).out()).contains("version 3");
    }
  }

  private void assertRefused(Cli result, String cause) {
    assertThat(result.err()).contains(cause);
    assertThat(result.status()).isEqualTo(2);
    assertThat(wiretap.updates()).isEmpty();
    assertThat(wiretap.bids()).isZero();
  }

  private Cli push(Object... options) {
    Object[] command = {"push", models, "--switch", device.address(), "--device-id", 1};
    return Cli.run(ObjectArrays.concat(command, options, Object.class));
  }
}
