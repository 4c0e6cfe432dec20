/** Internal: the ways from a function to a circuit that is proved to be that function. */
@Internal
@NullMarked
package dev.cpwl.synthesis.routes;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
