package dev.cpwl.synthesis.tree;

import dev.cpwl.check.trees.BspNode;
import dev.cpwl.check.trees.Subtree;
import java.util.List;
import java.util.Optional;

/** What a tree is for: which regions it must tell apart, and what its leaves hold. */
interface LeafBuilder<L> {
  /** The label of a region that need not be told from any other. */
  int ANY = -1;

  /** How many labels each region has: one for each output, say. */
  int columns();

  /** Regions with the same label in every column need not be told apart. */
  int label(int region, int column);

  /** A leaf costs nothing more for having up to this many labels in a column. */
  int freeLabels();

  /** Whether points on a facet of a region should rather go to it than to its neighbour. */
  boolean ownsFacets(int region);

  /**
   * A checked leaf for a node, if one is found.
   *
   * @param fragments the node's, in the same order
   * @param failures how many nodes above this one gave none; each allows more error off the cell
   */
  Optional<Subtree<L>> leaf(BspNode node, List<SampledFragment> fragments, int failures);
}
