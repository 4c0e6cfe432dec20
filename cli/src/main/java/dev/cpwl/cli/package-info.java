/** Internal: the cpwl command. Its flags and output are the interface, not these classes. */
@Internal
@NullMarked
package dev.cpwl.cli;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
