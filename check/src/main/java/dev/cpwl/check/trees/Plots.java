package dev.cpwl.check.trees;

import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.model.ir.PlaneTree;
import java.util.List;

/**
 * Evidence that some cases fill a polyhedron, but for cracks. Unlike a {@link Complex}, it serves
 * for cases that are unbounded or do not meet facet to facet, and for widths of 0.
 *
 * @param stretches for each case, how far each of its walls is pushed out over the cracks
 * @param tree a division of space into cells that are covered one by one
 */
public record Plots(List<List<Double>> stretches, PlaneTree<Plot> tree) {
  /** The polyhedron's walls that matter in a cell, by number, and the guide to the cases there. */
  public record Plot(List<Integer> walls, Covering.Guide guide) {}
}
