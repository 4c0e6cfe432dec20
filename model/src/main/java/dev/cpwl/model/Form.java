package dev.cpwl.model;

/** The shape of the generated code. */
public enum Form {
  /** The fastest of the others, by a cost model. */
  AUTO,
  /** Neuron by neuron. */
  RELU,
  /** Each max or min of the network as one operation. */
  FUSED,
  /** A search for the region, then its affine map. */
  TREE
}
