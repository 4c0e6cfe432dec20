package dev.cpwl.synthesis.tree;

import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.lattice.Patch;
import java.util.Optional;

/**
 * A patch in a cell of the search.
 *
 * @param kind pieces of the same kind need not be told apart
 * @param weight how likely a query is to fall in it, if each whole piece counts 1
 */
record Load(Patch patch, int kind, double weight) {
  /** The load of the part where a row is at most 0, if there may be one. */
  Optional<Load> clip(Row row) {
    return patch
        .clip(row)
        .map(
            rest ->
                rest.equals(patch)
                    ? this
                    : new Load(
                        rest,
                        kind,
                        weight * Math.max(0x1p-10, 1 - patch.estimateShareAbove(row, 0))));
  }
}
