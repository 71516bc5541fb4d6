package io.lutra.dataplane;

import com.google.common.collect.Lists;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableEntry;
import io.lutra.pipeline.TableSpec;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Finds the byte that a range table gives a value of up to 16 bits, in two reads and no branch.
 * Neighbouring pages of 256 values that are alike are stored once, so it takes a few kilobytes.
 */
final class RangeIndex {
  private static final int PAGE = 256;

  private final char[] pageStarts;
  private final byte[] pages;

  /** A table of a bank and one range field, in which a miss gives zero. */
  static CompiledTable<RangeIndex> table(TableSpec spec, ToIntFunction<TableEntry.Call> result) {
    return new CompiledTable<>(spec, bank -> new RangeIndex(spec.fields().get(1), bank, result));
  }

  private RangeIndex(
      TableSpec.Field field, List<TableEntry> entries, ToIntFunction<TableEntry.Call> result) {
    byte[] all = new byte[1 << field.bits()];
    for (TableEntry entry : Lists.reverse(entries)) {
      byte value = (byte) result.applyAsInt(entry.call());
      if (entry.key().matches().get(field.name()) instanceof Match.Range range) {
        Arrays.fill(all, (int) range.low(), (int) range.high() + 1, value);
      } else {
        Arrays.fill(all, value);
      }
    }
    pageStarts = new char[all.length / PAGE];
    int end = PAGE;
    for (int page = 1; page < pageStarts.length; page++) {
      if (!Arrays.equals(all, end - PAGE, end, all, page * PAGE, (page + 1) * PAGE)) {
        System.arraycopy(all, page * PAGE, all, end, PAGE);
        end += PAGE;
      }
      pageStarts[page] = (char) (end - PAGE);
    }
    pages = Arrays.copyOf(all, end);
  }

  int get(int value) {
    return pages[pageStarts[value >>> 8] + (value & 0xFF)] & 0xFF;
  }
}
