package dev.cpwl.codegen.bytecode;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.jvm.JvmKernels;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.runtime.Jacobian;
import java.util.List;

/** The slopes of a function in a hidden subclass, as a {@link LoadedEvaluator} has its values. */
public abstract class LoadedJacobian implements Jacobian {
  private final int inputs;
  private final int outputs;

  LoadedJacobian(Signature signature) {
    inputs = signature.inputs();
    outputs = signature.outputs();
  }

  /**
   * Loads the code that the Java source would hold, for options in double precision that ask for
   * the Jacobian.
   *
   * @throws CpwlException if it would be too large, or need too large a number
   */
  public static Jacobian of(Proved proved, CodeOptions options) {
    Unit unit = JvmKernels.unit(Blueprint.of(proved, options));
    return ClassFile.load(
        LoadedJacobian.class, unit, List.of(Unit.Role.SLOPES), proved.program().signature());
  }

  @Override
  public final int inputs() {
    return inputs;
  }

  @Override
  public final int outputs() {
    return outputs;
  }
}
