/** Internal: reading and writing files, for the library, the command line and the plugin. */
@Internal
@NullMarked
package dev.cpwl.compiler.files;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
