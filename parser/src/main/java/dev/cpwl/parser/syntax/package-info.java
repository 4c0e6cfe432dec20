/** Internal: text to syntax trees. No other package knows of ANTLR. */
@Internal
@NullMarked
package dev.cpwl.parser.syntax;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
