package io.lutra.training;

/** A network that {@link Descent} can train on rows of codes. */
interface Learner {
  /** A row of class scores for each example. */
  Matrix scores(Examples batch);

  /** The scores to learn from, which may hold noise. */
  default Matrix practise(Examples batch) {
    return scores(batch);
  }

  /** Takes one step against the errors of the last practice. */
  void learn(Matrix errors, double rate);
}
