/** Internal: spells a plan out as a Java class. The decisions are made in the plan package. */
@Internal
@NullMarked
package dev.cpwl.codegen;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
