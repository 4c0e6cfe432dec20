package dev.cpwl.model.ir;

import dev.cpwl.model.Network;
import java.util.List;
import java.util.Optional;

/** A proved function, as the code generator reads it. The costly parts are built on first use. */
public interface Program {
  Signature signature();

  Domain domain();

  /** How far any output of the network or the circuit may be from the function, unrounded. */
  double errorBound();

  /** The same for {@link #valueTree}, whose leaves may use more of the function's tolerance. */
  default double treeErrorBound() {
    return errorBound();
  }

  /**
   * The network's widths, inputs first and outputs last; known even if it is too large to build.
   */
  List<Integer> layerWidths();

  /**
   * The network.
   *
   * @throws dev.cpwl.model.CpwlException if it is past the size limit
   */
  Network network();

  /**
   * The proved circuit that takes the fewest operations. For a function of one input whose pieces
   * can be listed, each output is affine or reads one {@link Curve} of that input.
   */
  Circuit circuit();

  /** A search for a small lattice per output; empty if the pieces cannot be listed quickly. */
  Optional<SearchTree<List<Lattice>>> valueTree();

  /** A search for the indices of the domain's regions that may hold a point. */
  SearchTree<List<Integer>> regionTree();
}
