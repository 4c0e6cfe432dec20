/** Internal: inequalities on polyhedra, each decided from multipliers that a prover hands over. */
@Internal
@NullMarked
package dev.cpwl.check.polyhedra;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
