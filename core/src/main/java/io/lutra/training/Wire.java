package io.lutra.training;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One wire of a cascade in training. A table's output starts as a free vector, is then rounded to a
 * codebook, and at last is fixed, when the table is written out. An input is fixed from the start.
 */
final class Wire {
  final int width;
  private @Nullable Codebook codebook;

  /** The codes that the wire can carry; empty until it is fixed. */
  final BitSet codes = new BitSet();

  // The last forward pass: distinct vectors, their errors, and which of them each row carries.
  Matrix vectors = new Matrix(0, 0);
  Matrix errors = vectors;
  int[] vectorOfRow = {};

  Wire(int width) {
    this.width = width;
  }

  Wire(Codebook codebook) {
    this(codebook.width());
    this.codebook = codebook;
  }

  boolean fixed() {
    return !codes.isEmpty();
  }

  void roundTo(Codebook chosen) {
    codebook = chosen;
  }

  Codebook codebook() {
    return Objects.requireNonNull(codebook, "the wire has no codes yet");
  }

  /** Carries a network's outputs, rounded to the codebook if there is one. */
  void carry(Matrix outputs, int[] outputOfRow) {
    if (codebook != null) {
      for (int row = 0; row < outputs.rows(); row++) {
        outputs.setRow(row, 0, codebook.vectors()[codebook.nearest(outputs.row(row))]);
      }
    }
    vectors = outputs;
    errors = new Matrix(outputs.rows(), width);
    vectorOfRow = outputOfRow;
  }

  void carryCodes(int[] codeOfRow) {
    float[][] all = codebook().vectors();
    if (vectors.rows() == 0) {
      vectors = new Matrix(all.length, width);
      for (int code = 0; code < all.length; code++) {
        vectors.setRow(code, 0, all[code]);
      }
    }
    vectorOfRow = codeOfRow;
  }

  void fix(BitSet reachable) {
    codes.or(reachable);
    vectors = new Matrix(0, 0);
  }

  /** Writes the vectors of some rows into a block's inputs. */
  void copyTo(Matrix inputs, int firstColumn, int[] rows) {
    for (int axis = 0; axis < width; axis++) {
      for (int i = 0; i < rows.length; i++) {
        inputs.set(i, firstColumn + axis, vectors.get(vectorOfRow[rows[i]], axis));
      }
    }
  }

  /** Errors pass straight through the rounding. */
  void addErrors(Matrix inputErrors, int firstColumn) {
    for (int axis = 0; axis < width; axis++) {
      for (int row = 0; row < vectorOfRow.length; row++) {
        errors.add(vectorOfRow[row], axis, inputErrors.get(row, firstColumn + axis));
      }
    }
  }
}
