/** Internal: the speed of generated classes beside what a Java user could pick instead. */
@Internal
@NullMarked
package dev.cpwl.benchmarks.evaluators;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
