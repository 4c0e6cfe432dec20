package dev.cpwl.model.ir;

/**
 * A scalar value that is not affine in what it reads. It reads <em>signals</em> through affine
 * forms: the first signals are a function's inputs, and each node adds the next one.
 */
public sealed interface Node permits Gate, Pick {
  <R> R accept(Visitor<R> visitor);

  /** A pass over every kind of node. */
  interface Visitor<R> extends Gate.Visitor<R> {
    R pick(Pick node);
  }
}
