/** Decides the domain of a partial function, and finds proofs that cases cover a polyhedron. */
@Internal
@NullMarked
package dev.cpwl.synthesis.domain;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
