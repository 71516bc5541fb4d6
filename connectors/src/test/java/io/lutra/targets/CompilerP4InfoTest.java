package io.lutra.targets;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.dataplane.Frames;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.p4runtime.wire.ProgramFiles;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.RandomModels;
import io.lutra.program.Architecture;
import io.lutra.program.CompiledPrograms;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import p4.config.v1.P4InfoOuterClass.Action;
import p4.config.v1.P4InfoOuterClass.P4Info;

/** The P4Info that the compilers write, against the software switch's and the sink's writes. */
class CompilerP4InfoTest {
  private static final Pipeline TOFINO = Architecture.TNA.pipeline(Layouts.DEFAULT);

  @Test
  void theSoftwareSwitchDescribesItselfAsBmv2sCompilerDoes() {
    for (Layout layout : List.of(Layouts.DEFAULT, RandomModels.EVERY_KIND)) {
      assertThat(outline(P4Infos.of(Pipeline.of(layout))))
          .isEqualTo(outline(ProgramFiles.p4info(Bmv2.compile(layout).p4info())));
    }
  }

  @Test
  void theSoftwareSwitchDescribesItselfAsTofinosCompilerDoes() {
    assertThat(outline(P4Infos.of(TOFINO)))
        .isEqualTo(outline(ProgramFiles.p4info(CompiledPrograms.tofino(TOFINO).p4info())));
  }

  /**
   * PI, the server in BMv2 and in Tofino's SDE, judges each write by the P4Info it was given. The
   * names are the same on both targets, so it can be given Tofino's with BMv2's binary.
   */
  @Test
  void aRealServerTakesTheSinksWritesUnderTofinosP4Info(@TempDir Path folder) throws Exception {
    // For TNA the sink asks the clone session to truncate, which BMv2 cannot do.
    String p4info =
        Files.readString(CompiledPrograms.tofino(TOFINO).p4info())
            .replace("arch: \"tna\"", "arch: \"v1model\"");
    var hybrid =
        new Bmv2Program(
            Files.writeString(folder.resolve("p4info.txtpb"), p4info),
            CompiledPrograms.bmv2(TOFINO).deviceConfig());
    try (var testbed = new Testbed(Layouts.DEFAULT, hybrid, folder)) {
      for (int version = 1; version <= 3; version++) {
        Catalogue catalogue = RandomModels.catalogue(Layouts.DEFAULT, version);
        testbed.serve(
            version,
            catalogue,
            Testbed.evenly(TOFINO.residentModels()),
            Wires.mirrorAll("actions: {dos: drop, recon: mark}, allow: ['::/0', 10.0.0.0/8]"));
        var agreement = new Agreement(catalogue, false);
        testbed.wires.pass(Frames.awkward(100, version), agreement);
        assertThat(agreement.frames()).isEqualTo(100);
      }
    }
  }

  /** All that a controller depends on in Lutra's part of a P4Info, by name and without ids. */
  private static Map<String, Object> outline(P4Info p4info) {
    Map<Integer, Action> actions =
        p4info.getActionsList().stream()
            .collect(Collectors.toMap(action -> action.getPreamble().getId(), action -> action));
    var outline = new TreeMap<String, Object>();
    for (var table : p4info.getTablesList()) {
      outline.put(
          table.getPreamble().getName(),
          List.of(
              table.getSize(),
              table.getMatchFieldsList().stream()
                  .map(field -> List.of(field.getName(), field.getBitwidth(), field.getMatchType()))
                  .toList(),
              table.getActionRefsList().stream()
                  .map(use -> List.of(use.getScope(), outline(actions.get(use.getId()))))
                  .toList(),
              table.getConstDefaultActionId() != 0));
    }
    p4info
        .getCountersList()
        .forEach(c -> outline.put(c.getPreamble().getName(), List.of(c.getSize(), c.getSpec())));
    p4info
        .getMetersList()
        .forEach(m -> outline.put(m.getPreamble().getName(), List.of(m.getSize(), m.getSpec())));
    outline.keySet().removeIf(name -> !name.startsWith(Pipeline.PREFIX));
    return outline;
  }

  private static List<Object> outline(Action action) {
    return List.of(
        action.getPreamble().getName(),
        action.getParamsList().stream().map(p -> List.of(p.getName(), p.getBitwidth())).toList());
  }
}
