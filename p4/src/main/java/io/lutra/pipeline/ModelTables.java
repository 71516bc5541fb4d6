package io.lutra.pipeline;

import io.lutra.model.CascadeShape;
import io.lutra.model.NetworkShape;
import io.lutra.model.Shape;
import java.util.List;

/** The tables of one resident model. */
public sealed interface ModelTables permits CascadeTables, NetworkTables {
  static ModelTables of(int id, Shape shape) {
    return shape instanceof CascadeShape cascade
        ? CascadeTables.of(id, cascade)
        : NetworkTables.of(id, (NetworkShape) shape);
  }

  /** The layout's id of the model. */
  int id();

  Shape shape();

  /** A range table for each input. */
  List<TableSpec> bins();

  List<TableSpec> all();
}
