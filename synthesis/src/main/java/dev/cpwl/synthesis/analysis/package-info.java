/** Internal: exact questions about proved functions: their properties, and how two differ. */
@Internal
@NullMarked
package dev.cpwl.synthesis.analysis;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
