/** Internal: bounds the distance between a circuit and an affine map on a cell. */
@Internal
@NullMarked
package dev.cpwl.check.circuits;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
