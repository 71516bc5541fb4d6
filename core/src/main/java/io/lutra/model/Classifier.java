package io.lutra.model;

/** Gives a row's class id. It reuses scratch space, so it serves one thread. */
@FunctionalInterface
public interface Classifier {
  int classify(int[] row);
}
