package dev.cpwl.model;

/** What generated code gives for a point outside the function's domain. */
public enum Outside {
  /** Whatever the code computes there, of which nothing is proved. No point is tested. */
  EXTRAPOLATE,
  /** The same, kept within the range that each output has on the domain. */
  CLAMP,
  /** NaN for every output; the default. A function that is defined everywhere tests no point. */
  NAN
}
