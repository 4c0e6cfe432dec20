/** Internal: syntax trees to checked expression graphs. */
@Internal
@NullMarked
package dev.cpwl.parser.lowering;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
