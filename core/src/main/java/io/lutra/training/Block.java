package io.lutra.training;

import com.google.common.primitives.Floats;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.GradientUpdater;
import org.nd4j.linalg.learning.config.Adam;

/**
 * A fully connected Deeplearning4j network with ReLU hidden layers, trained by Adam on errors that
 * are worked out elsewhere. A forward pass and its backward pass share one {@link
 * Engine#inScratch}.
 */
final class Block {
  /** ND4J caches every array shape for ever, so row counts are rounded up to a multiple of this. */
  private static final int ROW_STEP = 32;

  /** One layer's parameters, with the weights by unit and then by input. */
  record Weights(float[][] weights, float[] biases) {}

  private final Engine engine;
  private final List<Integer> widths;
  private final Layer[] layers;
  private final INDArray parameters;
  private final INDArray gradients;
  private final Adam adam = new Adam();
  private final GradientUpdater<?> updater;
  private @Nullable INDArray mask;
  private int steps;

  /**
   * @param widths the inputs, each hidden layer, and the outputs
   */
  Block(Engine engine, List<Integer> widths, Activation output, SplittableRandom random) {
    this.engine = engine;
    this.widths = widths;
    var builder = new NeuralNetConfiguration.Builder().weightInit(WeightInit.ZERO).list();
    for (int i = 1; i < widths.size(); i++) {
      Activation activation = i == widths.size() - 1 ? output : Activation.RELU;
      builder.layer(
          new DenseLayer.Builder()
              .nIn(widths.get(i - 1))
              .nOut(widths.get(i))
              .activation(activation)
              .build());
    }
    var network = new MultiLayerNetwork(builder.build());
    network.init();
    network.initGradientsView();
    layers = network.getLayers();
    parameters = engine.keep(network.params());
    gradients = engine.keep(network.getGradientsViewArray()).reshape(parameters.shape());
    INDArray moments = engine.keep(Nd4j.zeros(DataType.FLOAT, 2 * parameters.length()));
    updater = adam.instantiate(moments, false);
    updater.setStateViewArray(moments, parameters.shape(), parameters.ordering(), true);
    // ND4J's random numbers are shared by the whole process, so two trainings could not repeat.
    setWeights(heInitialised(random));
  }

  static List<Integer> widths(int inputs, List<Integer> hidden, int outputs) {
    List<Integer> widths = new ArrayList<>(hidden);
    widths.add(0, inputs);
    widths.add(outputs);
    return widths;
  }

  Matrix forward(Matrix inputs) {
    INDArray activations = padded(inputs);
    for (Layer layer : layers) {
      activations = layer.activate(activations, true, engine.workspaces());
    }
    return Engine.toHeap(activations).withRows(inputs.rows());
  }

  /** Takes one step against the last forward pass's errors, and returns its inputs' errors. */
  Matrix backward(Matrix outputErrors, double rate, double decay) {
    INDArray errors = padded(outputErrors);
    for (int i = layers.length - 1; i >= 0; i--) {
      errors = layers[i].backpropGradient(errors, engine.workspaces()).getSecond();
      layers[i].clear();
    }
    adam.setLrAndSchedule(rate, null);
    updater.applyUpdater(gradients, steps++, 0);
    parameters.subi(gradients);
    if (decay > 0) {
      parameters.muli(1 - rate * decay);
    }
    if (mask != null) {
      parameters.muli(mask);
    }
    return Engine.toHeap(errors).withRows(outputErrors.rows());
  }

  /** From now on, a parameter is zero wherever {@code kept} has a zero. */
  void prune(List<Weights> kept) {
    mask = engine.keep(parameters.ulike());
    Engine.write(flatten(kept), mask);
    parameters.muli(mask);
  }

  List<Weights> weights() {
    float[] flat = Engine.read(parameters);
    List<Weights> all = blank();
    int at = 0;
    for (float[] part : parts(all)) {
      System.arraycopy(flat, at, part, 0, part.length);
      at += part.length;
    }
    return all;
  }

  void setWeights(List<Weights> all) {
    Engine.write(flatten(all), parameters);
  }

  private List<Weights> heInitialised(SplittableRandom random) {
    List<Weights> all = blank();
    for (Weights layer : all) {
      for (float[] unit : layer.weights()) {
        for (int input = 0; input < unit.length; input++) {
          unit[input] = (float) (random.nextGaussian() * Math.sqrt(2.0 / unit.length));
        }
      }
    }
    return all;
  }

  private List<Weights> blank() {
    List<Weights> all = new ArrayList<>();
    for (int i = 1; i < widths.size(); i++) {
      all.add(new Weights(new float[widths.get(i)][widths.get(i - 1)], new float[widths.get(i)]));
    }
    return all;
  }

  private static float[] flatten(List<Weights> all) {
    return Floats.concat(parts(all).toArray(float[][]::new));
  }

  /** In Deeplearning4j's order: for each layer, each unit's weights and then the biases. */
  private static List<float[]> parts(List<Weights> all) {
    List<float[]> parts = new ArrayList<>();
    for (Weights layer : all) {
      parts.addAll(List.of(layer.weights()));
      parts.add(layer.biases());
    }
    return parts;
  }

  private static INDArray padded(Matrix matrix) {
    return Engine.toNative(matrix.withRows((matrix.rows() + ROW_STEP - 1) / ROW_STEP * ROW_STEP));
  }
}
