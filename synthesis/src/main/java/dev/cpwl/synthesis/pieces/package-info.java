/** Internal: lists the convex pieces of an expression, and finds its gaps, cracks and jumps. */
@Internal
@NullMarked
package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
