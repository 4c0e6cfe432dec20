/** Internal: finds the jumps between a function's pieces, and reports them. */
@Internal
@NullMarked
package dev.cpwl.synthesis.jumps;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
