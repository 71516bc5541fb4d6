package io.lutra.targets;

import io.lutra.bmv2.Bmv2Program;
import io.lutra.bmv2.Bmv2Switch;
import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.p4runtime.client.CounterReader;
import io.lutra.p4runtime.sink.TestJob;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** A real BMv2, the sink's own code to fill it, and wires to send frames through it. */
final class Testbed implements AutoCloseable {
  final Bmv2Switch bmv2;
  final SwitchSpec spec;
  final TestJob job;
  final Wires wires;

  Testbed(Layout layout, Path folder) throws IOException {
    this(layout, Bmv2.compile(layout), folder);
  }

  Testbed(Layout layout, Bmv2Program program, Path folder) throws IOException {
    bmv2 = Bmv2.start(folder);
    spec = Bmv2.spec(bmv2.address(), program.setting(false));
    job = new TestJob(layout);
    wires = new Wires(bmv2);
  }

  static Shares evenly(List<String> models) {
    return new Shares(
        models.stream()
            .collect(
                Collectors.toMap(
                    model -> model,
                    model -> (Shares.TOTAL + models.indexOf(model)) / models.size())));
  }

  void serve(long version, Catalogue catalogue, Shares shares, Policy policy) {
    job.store.put(version, catalogue);
    job.reach(new SwitchGoal.Serve(spec, version, shares, policy, 0));
  }

  SwitchCounters counters() {
    try (var reader = new CounterReader(spec, Duration.ofMinutes(1))) {
      return reader.read();
    }
  }

  @Override
  public void close() {
    try (bmv2;
        job) {
      wires.close();
    }
  }
}
