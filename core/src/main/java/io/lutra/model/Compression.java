package io.lutra.model;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Cuts a cascade's entries and changes no verdict. Codes that every reader treats alike become one,
 * neighbouring ranges with one code are joined, and no entry is kept for a key that cannot occur or
 * that gives its table's commonest output.
 */
public final class Compression {
  private final CascadeShape shape;
  private final int inputs;

  /** For each wire, the code that each range or key of its table gives. */
  private final List<int[]> outputs = new ArrayList<>();

  private Compression(Cascade cascade) {
    shape = cascade.shape();
    inputs = shape.inputs().size();
    cascade.quantisers().forEach(quantiser -> outputs.add(quantiser.codes().clone()));
    for (Lut table : cascade.tables()) {
      outputs.add(IntStream.range(0, table.outputs().length).map(table::output).toArray());
    }
  }

  public static Cascade of(Cascade cascade) {
    var work = new Compression(cascade);
    // From the class backwards, since merging a table's outputs makes more of its keys alike.
    List<BitSet> carried = work.carriedCodes();
    for (int wire = work.outputs.size() - 2; wire >= 0; wire--) {
      work.mergeAlikeCodes(wire, carried);
    }
    List<BitSet> left = work.carriedCodes();
    return new Cascade(
        cascade.shape(),
        IntStream.range(0, work.inputs)
            .mapToObj(
                input -> joined(cascade.quantisers().get(input).starts(), work.outputs.get(input)))
            .toList(),
        IntStream.range(0, cascade.tables().size())
            .mapToObj(table -> work.preloaded(table, left))
            .toList());
  }

  private List<BitSet> carriedCodes() {
    List<BitSet> carried = new ArrayList<>();
    for (int wire = 0; wire < outputs.size(); wire++) {
      int[] given = outputs.get(wire);
      var codes = new BitSet();
      IntStream met =
          wire < inputs
              ? IntStream.range(0, given.length)
              : Arrays.stream(shape.keysFrom(wire - inputs, carried));
      met.forEach(key -> codes.set(given[key]));
      carried.add(codes);
    }
    return carried;
  }

  private void mergeAlikeCodes(int wire, List<BitSet> carried) {
    List<List<Integer>> effects = new ArrayList<>();
    IntStream.range(0, 1 << shape.wireBits(wire)).forEach(code -> effects.add(new ArrayList<>()));
    for (int table = 0; table < shape.tables().size(); table++) {
      List<Integer> sources = shape.tables().get(table).sources();
      for (int position = 0; position < sources.size(); position++) {
        if (sources.get(position) == wire) {
          for (int key : shape.keysFrom(table, carried)) {
            effects.get(shape.codeIn(table, key, position)).add(outputs.get(inputs + table)[key]);
          }
        }
      }
    }
    Map<List<Integer>, Integer> firstWithEffect = new HashMap<>();
    int[] merged = new int[effects.size()];
    carried.get(wire).stream()
        .forEach(
            code ->
                merged[code] = firstWithEffect.computeIfAbsent(effects.get(code), effect -> code));
    int[] given = outputs.get(wire);
    Arrays.setAll(given, key -> merged[given[key]]);
  }

  private Lut preloaded(int table, List<BitSet> carried) {
    int[] given = outputs.get(inputs + table);
    int[] keys = shape.keysFrom(table, carried);
    int[] counts = new int[1 << shape.tables().get(table).bits()];
    Arrays.stream(keys).forEach(key -> counts[given[key]]++);
    int commonest = Ints.indexOf(counts, Ints.max(counts));
    byte[] kept = new byte[given.length];
    Arrays.fill(kept, (byte) commonest);
    Arrays.stream(keys).forEach(key -> kept[key] = (byte) given[key]);
    return new Lut(kept, commonest);
  }

  private static Quantiser joined(int[] starts, int[] codes) {
    int[] kept =
        IntStream.range(0, codes.length).filter(i -> i == 0 || codes[i] != codes[i - 1]).toArray();
    return new Quantiser(
        Arrays.stream(kept).map(i -> starts[i]).toArray(),
        Arrays.stream(kept).map(i -> codes[i]).toArray());
  }
}
