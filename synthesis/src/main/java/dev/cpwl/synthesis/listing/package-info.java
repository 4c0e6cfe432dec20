/** Internal: cuts an expression into the convex pieces on which it is affine. */
@Internal
@NullMarked
package dev.cpwl.synthesis.listing;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
