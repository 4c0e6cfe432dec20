/** Internal: decides assertions, and words their failures. */
@Internal
@NullMarked
package dev.cpwl.synthesis.assertions;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
