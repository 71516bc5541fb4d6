package io.lutra.program;

import static io.lutra.input.BadInputException.require;

import io.lutra.model.CascadeShape;
import io.lutra.model.Layout;
import io.lutra.pipeline.Pipeline;
import java.util.List;
import java.util.Locale;

/** The P4 architectures that Lutra writes programs for. */
public enum Architecture {
  /** BMv2 and other software switches. */
  V1MODEL,
  /** Tofino, which is short of stages and cannot multiply two run-time values. */
  TNA;

  /** The program with this architecture's usual models: all, or on Tofino the default alone. */
  public Pipeline pipeline(Layout layout) {
    return Pipeline.of(layout, this == TNA ? List.of(layout.defaultModel()) : layout.names());
  }

  void requireRunnable(Pipeline pipeline) {
    for (String model : pipeline.residentModels()) {
      require(
          this != TNA || pipeline.layout().shape(model) instanceof CascadeShape,
          "'%s' is a network, and Tofino cannot multiply; it holds cascades only",
          model);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
