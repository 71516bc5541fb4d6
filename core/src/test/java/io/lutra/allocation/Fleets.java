package io.lutra.allocation;

import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Yaml;
import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Input;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import io.lutra.model.Scores;
import java.util.List;

/** Switches and models for the planner. */
final class Fleets {
  static final Catalogue.Entry FAST = model("fast", 0.85);
  static final Catalogue.Entry BEST = model("best", 0.95);
  static final String COSTS = "costs: {fast: 0.0002, best: 0.001, uninspected: 0.00002}";

  private Fleets() {}

  /** One input and one table. Its plain accuracy is perfect, to catch a planner that reads it. */
  static Catalogue.Entry model(String name, double balancedAccuracy) {
    return model(name, balancedAccuracy, new byte[2]);
  }

  /** The verdicts are for a TTL of 0, and for any other. */
  static Catalogue.Entry model(String name, double balancedAccuracy, byte[] verdicts) {
    var shape =
        new CascadeShape(
            name, List.of(new Input("ttl", 1, 2)), List.of(new CascadeShape.Table(List.of(0), 4)));
    var cascade =
        new Cascade(
            shape,
            List.of(new Quantiser(new int[] {0, 1}, new int[] {0, 1})),
            List.of(new Lut(verdicts, 0)));
    return new Catalogue.Entry(cascade, new Scores(1, balancedAccuracy, 1, 0));
  }

  static Member member(String name, String settings, Catalogue.Entry... models) {
    String spec = "{name: %s, address: 'localhost:9559', %s}".formatted(name, settings);
    return new Member(Yaml.parse(spec, SwitchSpec.class), List.of(models));
  }

  static Member member(String name) {
    return member(name, COSTS, FAST, BEST);
  }
}
