/** Internal: networks to JSON and ONNX, and networks and partitions from them to .cpwl text. */
@Internal
@NullMarked
package dev.cpwl.exchange;

import dev.cpwl.model.Internal;
import org.jspecify.annotations.NullMarked;
