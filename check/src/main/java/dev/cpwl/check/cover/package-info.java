/** Proofs that polyhedra cover a cell, exactly or to within a distance. */
@Internal
@NullMarked
package dev.cpwl.check.cover;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
