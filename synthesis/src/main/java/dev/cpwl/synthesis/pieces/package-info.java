/** Internal: the convex pieces of a function, and the facet-adjacency graph over them. */
@Internal
@NullMarked
package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
