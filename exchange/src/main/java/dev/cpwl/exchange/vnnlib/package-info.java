/** Internal: properties in VNN-LIB 1.0, as assertions. */
@Internal
@NullMarked
package dev.cpwl.exchange.vnnlib;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
