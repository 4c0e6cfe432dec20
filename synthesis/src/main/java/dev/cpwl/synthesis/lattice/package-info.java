/** Internal: writes a function as a max of mins, repairs it where that fails, and proves it. */
@Internal
@NullMarked
package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
