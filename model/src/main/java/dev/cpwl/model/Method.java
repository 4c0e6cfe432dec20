package dev.cpwl.model;

/** How the network is built. */
public enum Method {
  /** Algorithm 1 as published, plus only the repairs that correctness needs. */
  PAPER,
  /** The smallest network that any of the compiler's routes finds. */
  OPTIMIZED
}
