package io.lutra.training;

import io.lutra.model.Model;
import java.util.function.DoubleFunction;

/** Sets a model's decision threshold for a false-alarm limit. */
final class Threshold {
  /** New traffic raises more false alarms than the training rows do. */
  private static final double SHARE_OF_LIMIT = 0.7;

  private static final double MAX_HEAD_START = 64;
  private static final int HALVINGS = 14;

  private Threshold() {}

  /** The model whose "normal" score has the least head start that keeps it within the limit. */
  static <M extends Model> M within(
      double limit, Examples examples, DoubleFunction<M> withHeadStart) {
    M best = withHeadStart.apply(0);
    if (limit >= 1 || keepsTo(limit, examples, best)) {
      return best;
    }
    double low = 0;
    double high = MAX_HEAD_START;
    for (int i = 0; i < HALVINGS; i++) {
      double middle = (low + high) / 2;
      if (keepsTo(limit, examples, withHeadStart.apply(middle))) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return withHeadStart.apply(high);
  }

  private static boolean keepsTo(double limit, Examples examples, Model model) {
    return examples.confusion(model).scores().falseAlarmRate() <= SHARE_OF_LIMIT * limit;
  }
}
