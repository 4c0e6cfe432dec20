/**
 * Proves by branch and bound that no point meets a condition on a graph's signals.
 *
 * <p>A {@link dev.cpwl.check.bounds.Query} writes the graph as <em>units</em>, each of which is
 * affine once its <em>operands</em> are known to lie between two neighbouring breakpoints. The
 * search splits the query into branches, and has each one bounded: in doubles with every rounding
 * counted, or exactly. An empty branch gives a {@link dev.cpwl.check.bounds.Refutation}, and those
 * of a split's parts join into one for the whole.
 */
@Internal
@NullMarked
package dev.cpwl.check.bounds;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
