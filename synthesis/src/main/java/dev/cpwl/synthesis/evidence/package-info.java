/** Internal: finds the evidence that a circuit is near the affine maps of some pieces. */
@Internal
@NullMarked
package dev.cpwl.synthesis.evidence;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
