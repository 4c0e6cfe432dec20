/**
 * Internal: builds expression graphs, for the parser and for functions that are written in code.
 */
@Internal
@NullMarked
package dev.cpwl.parser.graph;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
