/** Internal: how the library, the command line and the plugin gather what goes wrong. */
@Internal
@NullMarked
package dev.cpwl.compiler.errors;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
