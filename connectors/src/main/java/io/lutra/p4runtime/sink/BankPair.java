package io.lutra.p4runtime.sink;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lutra.p4runtime.client.SwitchFault;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.Update;

/** A switch's two model banks, or its two plan banks. Only the idle one is ever written. */
final class BankPair {
  /** The active bank while there is no live entry. */
  static final int NONE = -1;

  private final SwitchWriter writer;
  private final List<TableSpec> tables;
  private final Duration drainTime;

  /** What each bank is known to hold. */
  private final @Nullable Bank[] held = new Bank[2];

  /** An earlier writer may have flipped just before this one began. */
  private long retiredNanos = System.nanoTime();

  BankPair(SwitchWriter writer, List<TableSpec> tables, Duration drainTime) {
    this.writer = writer;
    this.tables = tables;
    this.drainTime = drainTime;
  }

  /** Gives the bank that holds {@code wanted}: the active one, or else the idle one, verified. */
  CompletableFuture<Integer> stage(Bank wanted, int active) {
    int idle = active == 0 ? 1 : 0;
    if (active != NONE && wanted.equals(held[active])) {
      held[active] = wanted;
      return completedFuture(active);
    }
    Bank old = held[idle];
    if (old == null || (active != NONE && held[active] == null)) {
      return read().thenCompose(done -> stage(wanted, active));
    }
    // After a failure, any part of the changes may have been applied.
    held[idle] = null;
    return drained(active)
        .thenCompose(done -> write(old.changesTo(wanted), idle))
        .thenCompose(done -> writer.read(tables))
        .thenApply(
            entries -> {
              verify(Bank.of(entries, idle), wanted);
              held[idle] = wanted;
              return idle;
            });
  }

  CompletableFuture<Void> read() {
    return writer
        .read(tables)
        .thenAccept(
            entries -> {
              held[0] = Bank.of(entries, 0);
              held[1] = Bank.of(entries, 1);
            });
  }

  /** Packets may still be in the bank that was active until now. */
  void retire() {
    retiredNanos = System.nanoTime();
  }

  /** Lets go of a bank's entries, which for a whole fleet would fill the heap. */
  void forgetUnlessEmpty(int bank) {
    Bank known = held[bank];
    if (known != null && !known.isEmpty()) {
      held[bank] = null;
    }
  }

  private CompletableFuture<Void> drained(int active) {
    Duration left = drainTime.minusNanos(System.nanoTime() - retiredNanos);
    return active == NONE || left.isNegative()
        ? completedFuture(null)
        : writer.connection().after(left);
  }

  /** Deletions go first and apart, to make room: a server may reorder what it is sent together. */
  private CompletableFuture<Void> write(Bank.Changes changes, int bank) {
    return writer
        .write(updates(Update.Type.DELETE, changes.deletes(), bank))
        .thenCompose(
            done ->
                writer.write(
                    Iterables.concat(
                        updates(Update.Type.MODIFY, changes.modifies(), bank),
                        updates(Update.Type.INSERT, changes.inserts(), bank))));
  }

  /** A view, so that a batch is encoded while the switch works on those before it. */
  private List<Update> updates(Update.Type type, List<TableEntry> entries, int bank) {
    return Lists.transform(
        entries,
        entry -> writer.update(type, new TableEntry(Bank.inBank(entry.key(), bank), entry.call())));
  }

  private static void verify(Bank found, Bank wanted) {
    if (!found.equals(wanted)) {
      Bank.Changes left = found.changesTo(wanted);
      Iterable<TableEntry> wrong =
          Iterables.concat(left.inserts(), left.modifies(), left.deletes());
      throw new SwitchFault(
          SwitchFault.Reason.MISMATCH,
          "%d entries read back differently from what was written, such as %s"
              .formatted(Iterables.size(wrong), Schema.describe(wrong.iterator().next().key())));
    }
  }
}
