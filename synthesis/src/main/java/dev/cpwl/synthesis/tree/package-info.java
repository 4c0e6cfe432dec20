/** Internal: builds the hyperplane searches that generated code finds a point's region with. */
@Internal
@NullMarked
package dev.cpwl.synthesis.tree;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
