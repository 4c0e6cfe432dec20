/**
 * Internal: searches for a smaller function within an error of a given one, and has the checker
 * bound the difference. No search here is trusted.
 */
@Internal
@NullMarked
package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
