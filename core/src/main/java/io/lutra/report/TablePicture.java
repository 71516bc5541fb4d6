package io.lutra.report;

import io.lutra.model.Cascade;
import io.lutra.model.CascadeShape;
import io.lutra.model.IntegerNetwork;
import io.lutra.model.Lut;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;

/**
 * A table or a layer, with a pixel for each cell.
 *
 * @param png the picture, in base 64
 */
public record TablePicture(
    String name, String rows, String columns, long entries, int cells, String png) {
  /** Sixteen colours that are told apart easily, one for each class. */
  static final List<Integer> PALETTE =
      List.of(
          0x9AA5B1, 0x2563EB, 0xDC2626, 0x16A34A, 0xD97706, 0x9333EA, 0x0891B2, 0xDB2777, 0x65A30D,
          0x92400E, 0x1E3A8A, 0xFACC15, 0x134E4A, 0xFB7185, 0xA78BFA, 0x111827);

  private static final int EMPTY = 0xF3F4F6;

  static TablePicture of(Cascade cascade, int table) {
    CascadeShape shape = cascade.shape();
    List<Integer> sources = shape.tables().get(table).sources();
    List<String> names = sources.stream().map(shape::wireName).toList();
    // The first sources run down the picture, until it is about square.
    int down = 1;
    int rowBits = shape.wireBits(sources.get(0));
    while (down < sources.size()
        && 2 * rowBits + shape.wireBits(sources.get(down)) < shape.keyBits(table)) {
      rowBits += shape.wireBits(sources.get(down++));
    }
    int columnBits = shape.keyBits(table) - rowBits;
    Lut lut = cascade.tables().get(table);
    int bits = shape.tables().get(table).bits();
    return new TablePicture(
        shape.wireName(shape.inputs().size() + table),
        String.join(", then ", names.subList(0, down)),
        String.join(", then ", names.subList(down, names.size())),
        lut.entries(),
        lut.outputs().length,
        draw(
            lut.outputs().length >> columnBits,
            1 << columnBits,
            (row, column) -> {
              int key = row << columnBits | column;
              return lut.needsEntry(key) ? colourOf(lut.output(key), bits) : EMPTY;
            }));
  }

  /** Blue for positive weights and red for negative ones, stronger as they grow. */
  static TablePicture of(IntegerNetwork network, int layer) {
    int[][] weights = network.layers().get(layer).weights();
    int[] sizes = Arrays.stream(weights).flatMapToInt(Arrays::stream).map(Math::abs).toArray();
    double largest = Arrays.stream(sizes).max().orElse(1);
    return new TablePicture(
        "layer " + layer,
        "units",
        "inputs",
        Arrays.stream(sizes).filter(size -> size > 0).count(),
        sizes.length,
        draw(
            weights.length,
            weights[0].length,
            (unit, input) -> {
              int weight = weights[unit][input];
              return weight == 0
                  ? EMPTY
                  : blend(
                      EMPTY,
                      PALETTE.get(weight > 0 ? 1 : 2),
                      0.2 + 0.8 * Math.abs(weight) / largest);
            }));
  }

  /** Wide codes are the LUT paper's, and stand for amounts. */
  private static int colourOf(int code, int bits) {
    if (bits > 5) {
      return blend(0x1E3A8A, 0xFACC15, code / (double) ((1 << bits) - 1));
    }
    return blend(PALETTE.get(code % PALETTE.size()), EMPTY, code < PALETTE.size() ? 0 : 0.45);
  }

  private static int blend(int from, int to, double share) {
    int colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      colour |=
          (int) ((from >> shift & 0xFF) * (1 - share) + (to >> shift & 0xFF) * share) << shift;
    }
    return colour;
  }

  private static String draw(int rows, int columns, IntBinaryOperator colour) {
    var image = new BufferedImage(columns, rows, BufferedImage.TYPE_INT_RGB);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        image.setRGB(column, row, colour.applyAsInt(row, column));
      }
    }
    var bytes = new ByteArrayOutputStream();
    try {
      ImageIO.write(image, "png", bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
