package dev.cpwl.compiler.evaluators;

import dev.cpwl.model.ir.Signature;
import dev.cpwl.runtime.Evaluator;
import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.util.List;

/** An evaluator that exists only in this JVM. */
abstract class LocalEvaluator implements Evaluator {
  private static final long serialVersionUID = 1;

  private final transient List<String> inputNames;
  private final transient int outputs;

  LocalEvaluator(Signature signature) {
    inputNames = signature.inputNames();
    outputs = signature.outputs();
  }

  @Override
  public final List<String> inputNames() {
    return inputNames;
  }

  @Override
  public final int inputs() {
    return inputNames.size();
  }

  @Override
  public final int outputs() {
    return outputs;
  }

  /** The reader would have to define a class from the stream, which no library should offer. */
  Object writeReplace() throws ObjectStreamException {
    throw new NotSerializableException(
        "an evaluator made in memory cannot travel: send its .cpwl text, or generate the class at"
            + " build time with an EVALUATOR field");
  }
}
