package io.lutra.training;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.bytedeco.javacpp.FloatPointer;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.common.config.ND4JClassLoading;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.memory.enums.LearningPolicy;
import org.nd4j.linalg.api.memory.enums.SpillPolicy;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** ND4J for one training on one thread. Closing it frees the native memory that it handed out. */
final class Engine implements AutoCloseable {
  private static final String WORKSPACE = "lutra";

  private final WorkspaceConfiguration configuration;
  private final LayerWorkspaceMgr workspaces;
  private final List<INDArray> kept = new ArrayList<>();

  Engine() {
    start();
    configuration =
        WorkspaceConfiguration.builder()
            .initialSize(8 << 20)
            .overallocationLimit(0.2)
            .policyLearning(LearningPolicy.NONE)
            .policySpill(SpillPolicy.REALLOCATE)
            .build();
    workspaces = LayerWorkspaceMgr.builder().defaultWorkspace(WORKSPACE, configuration).build();
  }

  /** Loads the native libraries, which takes seconds the first time. */
  static void start() {
    // JavaCPP's own limit on the whole process reads /proc at each allocation, which costs a fifth
    // of the training time, and it would fail a retrain for memory that Flink is using.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxphysicalbytes", "0");
    // Otherwise ND4J keeps this thread's class loader, which in Flink is one job's.
    ND4JClassLoading.setNd4jClassloaderFromClass(Nd4j.class);
    // The matrices are small. More threads only spin, and change the order of sums.
    Nd4j.factory().blas().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.getEnvironment().setMaxMasterThreads(1);
  }

  static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("training was interrupted");
    }
  }

  LayerWorkspaceMgr workspaces() {
    return workspaces;
  }

  /** Runs {@code work} in memory that the next call reuses. */
  <T> T inScratch(Supplier<T> work) {
    stopIfInterrupted();
    try (MemoryWorkspace ignored =
        Nd4j.getWorkspaceManager().getAndActivateWorkspace(configuration, WORKSPACE)) {
      return work.get();
    }
  }

  /** Notes an array that outlives a step, to be freed on closing. */
  INDArray keep(INDArray array) {
    kept.add(array);
    return array;
  }

  // ND4J's own conversions to and from Java arrays cross into native code for each element.
  static INDArray toNative(Matrix matrix) {
    long[] shape = {matrix.rows(), matrix.columns()};
    INDArray array = Nd4j.createUninitialized(DataType.FLOAT, shape, 'f');
    write(matrix.values(), array);
    return array;
  }

  static Matrix toHeap(INDArray array) {
    INDArray byColumn = array.ordering() == 'f' && !array.isView() ? array : array.dup('f');
    return new Matrix(array.rows(), array.columns(), read(byColumn));
  }

  static void write(float[] values, INDArray contiguous) {
    new FloatPointer(contiguous.data().addressPointer()).put(values, 0, values.length);
  }

  static float[] read(INDArray contiguous) {
    float[] values = new float[Math.toIntExact(contiguous.length())];
    new FloatPointer(contiguous.data().addressPointer()).get(values, 0, values.length);
    return values;
  }

  @Override
  public void close() {
    kept.stream()
        .map(INDArray::data)
        .filter(data -> data.closeable())
        .forEach(data -> data.close());
    kept.clear();
    Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
  }
}
