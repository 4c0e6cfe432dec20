/** Internal: .cpwl text to checked expression graphs. */
@Internal
@NullMarked
package dev.cpwl.parser;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
