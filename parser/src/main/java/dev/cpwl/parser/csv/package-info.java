/** Internal: reads tables of numbers from CSV files as people save them. */
@Internal
@NullMarked
package dev.cpwl.parser.csv;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
