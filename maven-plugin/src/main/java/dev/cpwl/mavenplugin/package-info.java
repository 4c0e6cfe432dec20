/** Internal: the Maven plugin. Its goals and parameters are the interface, not these classes. */
@Internal
@NullMarked
package dev.cpwl.mavenplugin;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
