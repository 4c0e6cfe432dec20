/** Internal: what must be proved for an assertion to be true of compiled functions. */
@Internal
@NullMarked
package dev.cpwl.check.assertions;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
