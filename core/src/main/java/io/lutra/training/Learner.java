package io.lutra.training;

/** A network that {@link Descent} can train on rows of codes. */
interface Learner {
  /** A row of class scores for each example. */
  Matrix scores(Examples batch);

  /** Takes one step against the errors of the last scores. */
  void learn(Matrix errors, double rate);
}
