package io.lutra.training;

import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.Lut;
import io.lutra.model.Quantiser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.nd4j.linalg.activations.Activation;

/**
 * A network for each table of a cascade, trained as one and then written out table by table. A
 * block whose sources are fixed runs once for each distinct key, however many rows share it.
 */
final class CascadeNetwork implements Learner {
  private static final int KEYS_AT_ONCE = 2048;

  /**
   * @param decay how fast the weights shrink, as a share of the learning rate
   * @param jitter the most noise on a vector between blocks, which drives apart those that must
   *     differ
   */
  record Restraint(double decay, float jitter) {
    static final Restraint NONE = new Restraint(0, 0);
  }

  private final Run run;
  private final CascadeShape shape;
  private final List<Quantiser> quantisers;
  private final List<Wire> wires;
  private final Restraint restraint;
  private final int inputs;
  private final int last;
  private final Map<Integer, Block> blocks = new HashMap<>();
  private final byte[][] written;

  /**
   * @param wires one for each input and each table; the last is as wide as there are classes
   */
  CascadeNetwork(
      Run run,
      CascadeShape shape,
      List<Quantiser> quantisers,
      List<Wire> wires,
      Restraint restraint) {
    this.run = run;
    this.shape = shape;
    this.quantisers = quantisers;
    this.wires = wires;
    this.restraint = restraint;
    inputs = quantisers.size();
    last = shape.tables().size() - 1;
    written = new byte[last][];
    for (int input = 0; input < inputs; input++) {
      wires.get(input).fix(quantisers.get(input).usedCodes());
    }
  }

  /** Gives each table that is not yet written a new network. */
  void addBlocks(List<Integer> hidden, Activation innerOutput) {
    for (int table : openTables()) {
      List<Integer> widths = Block.widths(inputWidth(table), hidden, output(table).width);
      Activation activation = table == last ? Activation.IDENTITY : innerOutput;
      blocks.put(table, new Block(run.engine(), widths, activation, run.random()));
    }
  }

  /** The tables, other than the last, that could be written now. */
  int[] readyTables() {
    return Arrays.stream(openTables()).filter(table -> table < last && readsCodes(table)).toArray();
  }

  @Override
  public Matrix scores(Examples batch) {
    return scores(batch, 0);
  }

  @Override
  public Matrix practise(Examples batch) {
    return scores(batch, restraint.jitter());
  }

  private Matrix scores(Examples batch, float jitter) {
    carryFixedWires(batch);
    int[] everyRow = IntStream.range(0, batch.size()).toArray();
    for (int table : openTables()) {
      Distinct keys = readsCodes(table) ? distinctKeys(table) : new Distinct(everyRow, everyRow);
      output(table).carry(forward(table, keys.firstRows(), jitter), keys.ofRow());
    }
    var scores = new Matrix(batch.size(), output(last).width);
    output(last).copyTo(scores, 0, everyRow);
    return scores;
  }

  @Override
  public void learn(Matrix errors, double rate) {
    output(last).addErrors(errors, 0);
    int[] open = openTables();
    for (int i = open.length - 1; i >= 0; i--) {
      Matrix inputErrors = block(open[i]).backward(output(open[i]).errors, rate, restraint.decay());
      int column = 0;
      for (Wire source : sources(open[i])) {
        if (!source.fixed()) {
          source.addErrors(inputErrors, column);
        }
        column += source.width;
      }
    }
  }

  /**
   * Chooses a ready table's codes by clustering what its network gives for the keys in the data.
   */
  void chooseCodes(int table, Examples examples) {
    double[] before = losses(examples);
    Wire wire = output(table);
    int[] keyOfRow = wire.vectorOfRow;
    float[][] points =
        IntStream.range(0, wire.vectors.rows()).mapToObj(wire.vectors::row).toArray(float[][]::new);
    double[] weights = new double[points.length];
    for (int row = 0; row < keyOfRow.length; row++) {
      weights[keyOfRow[row]] += examples.rows().get(row).weight();
    }
    Function<Codebook, double[]> addedLoss =
        codebook -> {
          wire.roundTo(codebook);
          double[] after = losses(examples);
          double[] added = new double[points.length];
          for (int row = 0; row < keyOfRow.length; row++) {
            added[keyOfRow[row]] += after[row] - before[row];
          }
          return added;
        };
    int codes = 1 << shape.tables().get(table).bits();
    wire.roundTo(CodeChooser.choose(points, weights, codes, addedLoss, run.random()));
  }

  private double[] losses(Examples examples) {
    Matrix scores = run.engine().inScratch(() -> scores(examples));
    double[] losses = new double[examples.size()];
    for (int row = 0; row < losses.length; row++) {
      Examples.Example example = examples.rows().get(row);
      losses[row] = example.weight() * Loss.CROSS_ENTROPY.ofRow(scores.row(row), example.label());
    }
    return losses;
  }

  /** Distils a ready table: runs its network on every key that can occur. */
  void write(int table) {
    int[] keys = reachableKeys(table);
    Matrix outputs = outputsOn(table, keys);
    Codebook codebook = output(table).codebook();
    adopt(table, tabulate(table, keys, i -> codebook.nearest(outputs.row(i))));
  }

  /** Takes a ready table as given. */
  void adopt(int table, byte[] outputs) {
    written[table] = outputs;
    var reachable = new BitSet();
    Arrays.stream(reachableKeys(table)).forEach(key -> reachable.set(outputs[key] & 0xFF));
    output(table).fix(reachable);
  }

  /** Distils what is left, into a cascade for any head start that "normal" is given. */
  DoubleFunction<Cascade> distil() {
    while (readyTables().length > 0) {
      Arrays.stream(readyTables()).forEach(this::write);
    }
    int[] keys = reachableKeys(last);
    Matrix scores = outputsOn(last, keys);
    return headStart -> {
      List<Lut> tables = new ArrayList<>();
      Arrays.stream(written).forEach(outputs -> tables.add(new Lut(outputs, Lut.NONE)));
      tables.add(new Lut(tabulate(last, keys, i -> scores.best(i, headStart)), Lut.NONE));
      return new Cascade(shape, quantisers, tables);
    };
  }

  /** The keys of the last table that these rows reach. All other tables must be written. */
  BitSet lastKeys(Examples examples) {
    carryFixedWires(examples);
    var keys = new BitSet();
    IntStream.range(0, examples.size()).forEach(row -> keys.set(keyOf(last, row)));
    return keys;
  }

  private record Distinct(int[] firstRows, int[] ofRow) {}

  private Distinct distinctKeys(int table) {
    int[] ofRow = new int[wires.get(0).vectorOfRow.length];
    int[] firstRows = new int[ofRow.length];
    int[] numberOfKey = new int[1 << shape.keyBits(table)];
    int count = 0;
    for (int row = 0; row < ofRow.length; row++) {
      int key = keyOf(table, row);
      if (numberOfKey[key] == 0) {
        firstRows[count] = row;
        numberOfKey[key] = ++count;
      }
      ofRow[row] = numberOfKey[key] - 1;
    }
    return new Distinct(Arrays.copyOf(firstRows, count), ofRow);
  }

  private void carryFixedWires(Examples batch) {
    for (int wire = 0; wire < wires.size(); wire++) {
      if (wires.get(wire).fixed()) {
        int table = wire - inputs;
        int[] codes = new int[batch.size()];
        for (int row = 0; row < codes.length; row++) {
          codes[row] =
              table < 0
                  ? batch.rows().get(row).values()[wire]
                  : written[table][keyOf(table, row)] & 0xFF;
        }
        wires.get(wire).carryCodes(codes);
      }
    }
  }

  private int keyOf(int table, int row) {
    int key = 0;
    for (int source : shape.tables().get(table).sources()) {
      key = key << shape.wireBits(source) | wires.get(source).vectorOfRow[row];
    }
    return key;
  }

  private Matrix forward(int table, int[] rows, float jitter) {
    var blockInputs = new Matrix(rows.length, inputWidth(table));
    int column = 0;
    for (Wire source : sources(table)) {
      source.copyTo(blockInputs, column, rows);
      if (jitter > 0 && !source.fixed()) {
        blockInputs.jitter(column, source.width, jitter, run.random());
      }
      column += source.width;
    }
    return block(table).forward(blockInputs);
  }

  private Matrix outputsOn(int table, int[] keys) {
    List<Wire> sources = sources(table);
    for (int i = 0; i < sources.size(); i++) {
      int position = i;
      sources
          .get(i)
          .carryCodes(Arrays.stream(keys).map(key -> shape.codeIn(table, key, position)).toArray());
    }
    var outputs = new Matrix(keys.length, output(table).width);
    for (int first = 0; first < keys.length; first += KEYS_AT_ONCE) {
      int[] rows = IntStream.range(first, Math.min(keys.length, first + KEYS_AT_ONCE)).toArray();
      Matrix part = run.engine().inScratch(() -> forward(table, rows, 0));
      for (int i = 0; i < rows.length; i++) {
        outputs.setRow(rows[i], 0, part.row(i));
      }
    }
    return outputs;
  }

  private byte[] tabulate(int table, int[] keys, IntUnaryOperator outputAt) {
    byte[] outputs = new byte[1 << shape.keyBits(table)];
    for (int i = 0; i < keys.length; i++) {
      outputs[keys[i]] = (byte) outputAt.applyAsInt(i);
    }
    return outputs;
  }

  private int[] reachableKeys(int table) {
    return shape.keysFrom(table, wires.stream().map(wire -> wire.codes).toList());
  }

  private int[] openTables() {
    return IntStream.rangeClosed(0, last).filter(table -> !output(table).fixed()).toArray();
  }

  private boolean readsCodes(int table) {
    return sources(table).stream().allMatch(Wire::fixed);
  }

  private int inputWidth(int table) {
    return sources(table).stream().mapToInt(source -> source.width).sum();
  }

  private List<Wire> sources(int table) {
    return shape.tables().get(table).sources().stream().map(wires::get).toList();
  }

  private Wire output(int table) {
    return wires.get(inputs + table);
  }

  private Block block(int table) {
    return Objects.requireNonNull(blocks.get(table));
  }
}
