/** Internal: has a listing checked, and hands its pieces to the search for a network. */
@Internal
@NullMarked
package dev.cpwl.synthesis.partition;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
