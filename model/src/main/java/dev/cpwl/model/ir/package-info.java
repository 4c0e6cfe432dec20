/** Internal: the immutable values that the compiler's stages hand to one another. */
@Internal
@NullMarked
package dev.cpwl.model.ir;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
