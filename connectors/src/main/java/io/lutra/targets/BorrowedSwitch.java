package io.lutra.targets;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchSpec;
import io.lutra.model.Catalogue;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.CallLimits;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.p4runtime.wire.TableCodec;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.ModelBank;
import io.lutra.pipeline.Pipeline;
import io.lutra.pipeline.PlanBank;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.Update;

/**
 * Runs a catalogue from a switch's idle banks for a while, dropping nothing. The banks that were
 * live are not touched, and serve again once it is closed.
 */
public final class BorrowedSwitch implements AutoCloseable {
  private final BlockingConnection link;
  private final Catalogue catalogue;
  private final Schema schema;
  private final Pipeline pipeline;
  private final Primary primary;
  private final Optional<TableEntry> original;
  private final Live borrowed;
  private @Nullable TableEntry written;
  private boolean closed;

  /**
   * @param takeOver displaces a job or controller that is primary
   */
  public BorrowedSwitch(SwitchSpec spec, CallLimits limits, Catalogue catalogue, boolean takeOver) {
    this.catalogue = catalogue;
    link = new BlockingConnection(spec, limits);
    try {
      schema = link.run(Connection::schema);
      pipeline = schema.pipeline(catalogue.layout());
      primary = link.run(open -> Candidate.forCommand().bid(open, takeOver, lost -> {}));
      original = read(Live.TABLE).stream().findFirst();
      Live live = original.map(Live::from).orElse(new Live(1, 1, 0, false));
      // Should this process die, any job's version is higher than 0, and so replaces these banks.
      borrowed = new Live(1 - live.modelBank(), 1 - live.planBank(), 0, false);
      int bank = borrowed.modelBank();
      fill(Role.MODEL, bank, ModelBank.entries(pipeline, catalogue, bank));
    } catch (RuntimeException e) {
      link.close();
      throw e;
    }
  }

  /** The catalogue's models that the switch has tables for. */
  public List<String> models() {
    return pipeline.residentModels().stream().filter(catalogue.names()::contains).toList();
  }

  /** Follows these shares, with the default policy. The change is not atomic. */
  public synchronized void serve(Shares shares) {
    int bank = borrowed.planBank();
    fill(Role.PLAN, bank, PlanBank.entries(pipeline, catalogue, shares, Policy.DEFAULT, bank));
    if (written == null) {
      written = borrowed.entry(pipeline);
      write(original.isEmpty() ? Update.Type.INSERT : Update.Type.MODIFY, List.of(written));
    }
  }

  /** Any thread may call it, and more than once. */
  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (link) {
      if (written != null) {
        write(
            original.isEmpty() ? Update.Type.DELETE : Update.Type.MODIFY,
            List.of(original.orElse(written)));
      }
      link.run(open -> primary.resign());
    }
  }

  private void fill(Role role, int bank, List<TableEntry> entries) {
    Set<TableEntry> wanted = Set.copyOf(entries);
    Set<TableEntry> found =
        pipeline.tables(role).stream()
            .flatMap(table -> read(table.name()).stream())
            .filter(entry -> entry.key().bank() == bank)
            .collect(Collectors.toSet());
    write(Update.Type.DELETE, found.stream().filter(entry -> !wanted.contains(entry)).toList());
    write(Update.Type.INSERT, entries.stream().filter(entry -> !found.contains(entry)).toList());
  }

  private List<TableEntry> read(String name) {
    TableCodec table = schema.table(name);
    return table.decodeAll(link.run(open -> open.readBulk(table.wildcard())));
  }

  private void write(Update.Type type, List<TableEntry> entries) {
    List<Update> updates =
        entries.stream().map(entry -> schema.table(entry.table()).update(type, entry)).toList();
    link.run(open -> primary.write(updates, schema::describe, count -> {}));
  }
}
