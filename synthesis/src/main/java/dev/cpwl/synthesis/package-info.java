/** Internal: from a checked expression graph to a network that is proved to be its function. */
@Internal
@NullMarked
package dev.cpwl.synthesis;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
