/** Internal: evaluators that are ready to call, compiled in memory or interpreted. */
@Internal
@NullMarked
package dev.cpwl.compiler.evaluators;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
