package io.lutra.launch;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  /** The launcher hides its output, so a command that failed would only make starts slower. */
  @Test
  void everyCommandSucceeds() throws Exception {
    assertThat(WarmUp.runCommands()).containsOnly(0);
  }
}
