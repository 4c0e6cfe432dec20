package dev.cpwl.tests.interpreter;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.kernel.Kernels;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.ir.Precision;
import java.util.Arrays;

/** Gives the same bits as generated code, without compiling any. It is thread-safe. */
public final class PlanInterpreter {
  private final Precision precision;
  private final Machine machine;

  private PlanInterpreter(Unit unit) {
    precision = unit.precision();
    machine = new Machine(unit);
  }

  /**
   * The stand-in for what a printer writes with the same arguments.
   *
   * @throws CpwlException if that would be too large, or need too large a number
   */
  public static PlanInterpreter of(Proved proved, CodeOptions options) {
    return new PlanInterpreter(Kernels.unit(Blueprint.of(proved, options)));
  }

  /** Writes the outputs at {@code x} into {@code y}. The caller checks their lengths. */
  public void evaluateInto(double[] x, double[] y) {
    machine.run(Unit.Role.EVALUATE, rounded(x), y);
  }

  /** Writes the slopes at {@code x}, if the options ask for the Jacobian. */
  public void jacobianInto(double[] x, double[] slopes) {
    machine.run(Unit.Role.SLOPES, rounded(x), slopes);
  }

  public boolean inDomain(double[] x) {
    return machine.run(Unit.Role.IN_DOMAIN, (Object) rounded(x)) != 0;
  }

  private double[] rounded(double[] x) {
    return Arrays.stream(x).map(precision::round).toArray();
  }
}
