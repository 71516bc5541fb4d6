package io.lutra.bench;

import io.lutra.model.CascadeShape;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.CallLimits;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.CascadeTables;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import p4.v1.P4RuntimeOuterClass.Update;

/**
 * The baseline of {@code update}: every key of the LUT paper's seven tables, in batches of 1,000.
 * The updates are built beforehand and never read back, so only the writing is timed.
 */
final class PaperUpdate {
  private static final CallLimits BATCHES =
      new CallLimits(1000, 1, Duration.ofMinutes(1), Duration.ofMinutes(1));
  private static final int RUNS = 2;

  private PaperUpdate() {}

  record Timing(int entries, double millis) {}

  /** The best of its runs. */
  static Timing measure(Path folder) throws IOException {
    CascadeShape shape = Layouts.paperCascade(7, 8);
    var layout = new Layout(Layouts.DEFAULT.counters(), shape.name(), List.of(shape));
    try (var target = UpdateTarget.start(layout, folder);
        var link = new BlockingConnection(target.spec(), BATCHES)) {
      var schema = new Schema(target.program().getP4Info());
      List<Update> updates = everyKey(Pipeline.of(layout), schema);
      Primary primary = link.run(open -> Candidate.forCommand().bid(open, false, lost -> {}));
      long best = Long.MAX_VALUE;
      for (int run = 0; run < RUNS; run++) {
        link.run(open -> primary.load(target.program()));
        long start = System.nanoTime();
        link.run(open -> primary.write(updates, schema::describe, written -> {}));
        best = Math.min(best, System.nanoTime() - start);
      }
      return new Timing(updates.size(), best / 1e6);
    }
  }

  private static List<Update> everyKey(Pipeline pipeline, Schema schema) {
    var random = new Random(1);
    List<Update> updates = new ArrayList<>();
    for (TableSpec table : ((CascadeTables) pipeline.models().get(0)).luts()) {
      int outputs = 1 << table.action().parameters().get(0).bits();
      for (int key = 0; key < 1 << 16; key++) {
        var entry =
            new TableEntry(
                table.key(
                    new Match.Exact(0), new Match.Exact(key >> 8), new Match.Exact(key & 0xFF)),
                table.action().call(random.nextInt(outputs)));
        updates.add(schema.table(table.name()).update(Update.Type.INSERT, entry));
      }
    }
    return updates;
  }
}
