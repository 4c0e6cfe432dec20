/** Internal: measures how small the networks are, and how quickly they are found and proved. */
@Internal
@NullMarked
package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
