/**
 * Internal: exact polyhedra and linear programs. Doubles answer a question only when a rigorous
 * error bound shows that they cannot be wrong; close calls go to integer arithmetic.
 */
@Internal
@NullMarked
package dev.cpwl.synthesis.geometry;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
