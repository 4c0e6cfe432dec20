/** Internal: says what is suspect about a function that compiles. */
@Internal
@NullMarked
package dev.cpwl.synthesis.warnings;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
