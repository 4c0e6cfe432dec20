/** Internal: cuts lattices and circuits into layers of ReLU neurons, and counts those neurons. */
@Internal
@NullMarked
package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
