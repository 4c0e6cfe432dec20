package dev.cpwl.codegen.bytecode;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.jvm.JvmKernels;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.runtime.Evaluator;
import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.util.List;

/**
 * An evaluator that exists only in this JVM. Each function gets a hidden subclass, which no class
 * loader holds on to, so it is unloaded with its last instance.
 */
public abstract class LoadedEvaluator implements Evaluator {
  private static final long serialVersionUID = 1;

  private final transient List<String> inputNames;
  private final transient List<String> outputNames;

  LoadedEvaluator(Signature signature) {
    inputNames = signature.inputNames();
    outputNames = signature.outputNames();
  }

  /**
   * Loads the code that the Java source would hold, for options in double precision.
   *
   * @throws CpwlException if it would be too large, or need too large a number
   */
  public static Evaluator of(Proved proved, CodeOptions options) {
    return of(JvmKernels.unit(Blueprint.of(proved, options)), proved.program().signature());
  }

  /** Loads a unit in double precision. */
  public static Evaluator of(Unit unit, Signature signature) {
    List<Unit.Role> roles = List.of(Unit.Role.EVALUATE, Unit.Role.BATCH, Unit.Role.IN_DOMAIN);
    return ClassFile.load(LoadedEvaluator.class, unit, roles, signature);
  }

  @Override
  public final List<String> inputNames() {
    return inputNames;
  }

  @Override
  public final List<String> outputNames() {
    return outputNames;
  }

  @Override
  public final int inputs() {
    return inputNames.size();
  }

  @Override
  public final int outputs() {
    return outputNames.size();
  }

  /** The reader would have to define a class from the stream, which no library should offer. */
  Object writeReplace() throws ObjectStreamException {
    throw new NotSerializableException(
        "an evaluator made in memory cannot travel: send its .cpwl text, or generate the class at"
            + " build time with an EVALUATOR field");
  }
}
