/**
 * Internal: writes listed pieces as maxes and mins of their affine maps, with repairs where they
 * fail.
 */
@Internal
@NullMarked
package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
