package dev.cpwl.synthesis.analysis;

/** How long a listing of a network's pieces may be, where it only completes an answer. */
public enum Effort {
  /** In more than two inputs, a few seconds' work, unless the limit on pieces has been raised. */
  BRIEF,

  /** All that the limit on pieces allows. */
  FULL
}
