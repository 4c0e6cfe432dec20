/** Internal: what the readers of .cpwl and CSV text share. */
@Internal
@NullMarked
package dev.cpwl.parser.input;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
