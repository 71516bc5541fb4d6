package io.lutra.learning;

import io.lutra.data.Dataset;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.util.Optional;

/** Trains and distils every model of a layout. It blocks, and gives up when interrupted. */
@FunctionalInterface
public interface Trainer {
  /**
   * Returns a catalogue with exactly this layout and the data's classes.
   *
   * @param live the models to start from, so that few entries change. Its classes are a prefix of
   *     the data's.
   * @param maxFalseAlarmRate the share of normal weight that a model may give an attack class
   */
  Catalogue train(
      Dataset data, Layout layout, Optional<Catalogue> live, double maxFalseAlarmRate, long seed);
}
