package io.lutra.program;

import static org.assertj.core.api.Assertions.assertThat;

import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles and assembles for Tofino 1, and prints the figures of docs/p4.md. */
class TofinoFitTest {
  private static final int STAGES = 12;

  @Test
  void theDefaultLayoutLeavesTwoStagesFree() throws IOException {
    assertFits(Layouts.DEFAULT, STAGES - 2);
  }

  @Tag("extended")
  @ParameterizedTest
  @ValueSource(ints = {1, 5, 7})
  void thePapersCascadesFit(int tables) throws IOException {
    assertFits(new Layout(null, null, List.of(Layouts.paperCascade(tables, 8))), STAGES);
  }

  private static void assertFits(Layout layout, int stages) throws IOException {
    TofinoProgram program = CompiledPrograms.tofino(Architecture.TNA.pipeline(layout));
    System.out.println(layout.defaultModel() + ": " + program.fit());

    assertThat(program.binary()).isNotEmptyFile();
    assertThat(program.fit().stages()).isBetween(1, stages);
  }
}
