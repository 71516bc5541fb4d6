package io.lutra.bench;

import io.lutra.data.Dataset;
import io.lutra.data.Manifest;
import io.lutra.fleet.Policy;
import io.lutra.model.CascadeShape;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.model.Layouts;
import io.lutra.training.NeuralTrainer;
import io.lutra.training.TrainingSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.activations.impl.ActivationSigmoid;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.MultiDataSet;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.ops.transforms.Transforms;

/** Training and distilling the default cascade, against the LUT paper's recipe on the same rows. */
public final class RetrainBenchmark implements Benchmark {
  private static final CascadeShape PAPER = Layouts.paperCascade(7, 8);
  private static final List<Integer> HIDDEN = List.of(256, 128, 32);
  private static final int LEVELS = 255;
  private static final int BATCH_ROWS = 256;
  private static final int EPOCHS = 50;
  private static final int WARM_UP_BATCHES = 30;

  /** DoReFa's quantiser: the gradient passes straight through the rounding. */
  private static final class RoundedSigmoid extends ActivationSigmoid {
    private static final long serialVersionUID = 1L;

    @Override
    public INDArray getActivation(INDArray sums, boolean training) {
      return Transforms.round(super.getActivation(sums, training).muli(LEVELS), false).divi(LEVELS);
    }
  }

  @Override
  public Result run(Path data) {
    Layout layout = Layouts.DEFAULT.withOnlyDefault();
    Dataset rows = Manifest.read(data.resolve("packets/train.csv")).dataset(layout.counters());
    // Both sides get the same ND4J settings, with the libraries loaded.
    NeuralTrainer.warmUp();
    double epochSeconds = timeOneEpoch(rows);

    long start = System.nanoTime();
    Catalogue catalogue =
        new NeuralTrainer(TrainingSettings.DEFAULT)
            .train(rows, layout, Optional.empty(), Policy.DEFAULT.maxFalseAlarmRate(), 1);
    double seconds = (System.nanoTime() - start) / 1e9;
    return Result.ofTimes(
        "retrain",
        "s",
        seconds,
        EPOCHS * epochSeconds,
        String.format(
            Locale.ROOT,
            "%,d rows, one thread each; the baseline is %d times one timed epoch of %.1f s, without distilling; Lutra's held-out macro-F1 is %.4f",
            rows.rows().size(),
            EPOCHS,
            epochSeconds,
            catalogue.defaultEntry().scores().macroF1()));
  }

  private static double timeOneEpoch(Dataset data) {
    List<Dataset.Row> rows = new ArrayList<>(data.rows());
    Collections.shuffle(rows, new Random(1));
    List<MultiDataSet> batches = new ArrayList<>();
    for (int first = 0; first < rows.size(); first += BATCH_ROWS) {
      batches.add(batch(data, rows.subList(first, Math.min(rows.size(), first + BATCH_ROWS))));
    }
    ComputationGraph graph = paperGraph(data.classes().size());
    batches.stream().limit(WARM_UP_BATCHES).forEach(graph::fit);
    long start = System.nanoTime();
    batches.forEach(graph::fit);
    return (System.nanoTime() - start) / 1e9;
  }

  private static ComputationGraph paperGraph(int classes) {
    var graph =
        new NeuralNetConfiguration.Builder()
            .seed(1)
            .weightInit(WeightInit.RELU)
            .updater(new Adam())
            .graphBuilder()
            .addInputs(PAPER.features());
    int last = PAPER.tables().size() - 1;
    for (int table = 0; table <= last; table++) {
      String name = PAPER.wireName(PAPER.inputs().size() + table);
      String[] sources =
          PAPER.tables().get(table).sources().stream().map(PAPER::wireName).toArray(String[]::new);
      int width = sources.length;
      for (int units : HIDDEN) {
        graph.addLayer(
            name + "/" + units,
            new DenseLayer.Builder().nIn(width).nOut(units).activation(Activation.RELU).build(),
            sources);
        sources = new String[] {name + "/" + units};
        width = units;
      }
      graph.addLayer(
          name,
          table == last
              ? new OutputLayer.Builder()
                  .nIn(width)
                  .nOut(classes)
                  .activation(Activation.SOFTMAX)
                  .build()
              : new DenseLayer.Builder()
                  .nIn(width)
                  .nOut(1)
                  .activation(new RoundedSigmoid())
                  .build(),
          sources);
    }
    var network =
        new ComputationGraph(
            graph.setOutputs(PAPER.wireName(PAPER.inputs().size() + last)).build());
    network.init();
    return network;
  }

  /** Each feature as eight bits of its logarithm. */
  private static MultiDataSet batch(Dataset data, List<Dataset.Row> rows) {
    int[] positions = data.positions(PAPER.features());
    float[][][] inputs = new float[positions.length][rows.size()][1];
    float[][] labels = new float[rows.size()][data.classes().size()];
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < positions.length; i++) {
        double share = Math.log1p(rows.get(row).values()[positions[i]]) / Math.log(1 << 16);
        inputs[i][row][0] = Math.round(share * LEVELS) / (float) LEVELS;
      }
      labels[row][rows.get(row).label()] = 1;
    }
    return new MultiDataSet(
        Arrays.stream(inputs).map(Nd4j::create).toArray(INDArray[]::new),
        new INDArray[] {Nd4j.create(labels)});
  }
}
