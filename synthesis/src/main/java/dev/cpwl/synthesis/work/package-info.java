/** Internal: the time and threads that synthesis may use. */
@Internal
@NullMarked
package dev.cpwl.synthesis.work;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
