package io.lutra.training;

import java.util.SplittableRandom;

/** Floats on the heap, column by column as Deeplearning4j lays out activations. */
record Matrix(int rows, int columns, float[] values) {
  Matrix(int rows, int columns) {
    this(rows, columns, new float[rows * columns]);
  }

  float get(int row, int column) {
    return values[column * rows + row];
  }

  void set(int row, int column, float value) {
    values[column * rows + row] = value;
  }

  void add(int row, int column, float value) {
    values[column * rows + row] += value;
  }

  float[] row(int row) {
    float[] vector = new float[columns];
    for (int column = 0; column < columns; column++) {
      vector[column] = get(row, column);
    }
    return vector;
  }

  void setRow(int row, int firstColumn, float[] vector) {
    for (int i = 0; i < vector.length; i++) {
      set(row, firstColumn + i, vector[i]);
    }
  }

  void jitter(int firstColumn, int count, float most, SplittableRandom random) {
    for (int i = firstColumn * rows; i < (firstColumn + count) * rows; i++) {
      values[i] += most * (2 * random.nextFloat() - 1);
    }
  }

  /** The first column with the row's greatest value, once column 0 is given a head start. */
  int best(int row, double headStart) {
    int best = 0;
    double greatest = get(row, 0) + headStart;
    for (int column = 1; column < columns; column++) {
      if (get(row, column) > greatest) {
        greatest = get(row, column);
        best = column;
      }
    }
    return best;
  }

  /** The same matrix cut short, or lengthened with zeros. */
  Matrix withRows(int newRows) {
    var resized = new Matrix(newRows, columns);
    for (int column = 0; column < columns; column++) {
      System.arraycopy(
          values, column * rows, resized.values, column * newRows, Math.min(rows, newRows));
    }
    return resized;
  }
}
