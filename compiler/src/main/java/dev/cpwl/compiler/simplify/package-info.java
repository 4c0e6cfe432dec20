/** Internal: writes a smaller function as text, reads that back, and has the difference proved. */
@Internal
@NullMarked
package dev.cpwl.compiler.simplify;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
