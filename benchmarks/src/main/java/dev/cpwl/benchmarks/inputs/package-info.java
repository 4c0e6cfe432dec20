/** Internal: seeded generators of the .cpwl files that the benchmarks run on. */
@Internal
@NullMarked
package dev.cpwl.benchmarks.inputs;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
