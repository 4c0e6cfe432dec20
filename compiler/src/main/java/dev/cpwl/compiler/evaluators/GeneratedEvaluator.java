package dev.cpwl.compiler.evaluators;

import dev.cpwl.model.ir.Signature;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.UndeclaredThrowableException;

/**
 * Calls the static methods of a generated class. This class is a template that is never initialised
 * itself: {@link Evaluators} defines a hidden copy of it per function. The handles are then
 * constants, which the JIT inlines as it does a direct call.
 */
final class GeneratedEvaluator extends LocalEvaluator {
  private static final long serialVersionUID = 1;

  private static final MethodHandle EVALUATE_INTO = handle(0);
  private static final MethodHandle EVALUATE_BATCH = handle(1);
  private static final MethodHandle IN_DOMAIN = handle(2);

  GeneratedEvaluator(Signature signature) {
    super(signature);
  }

  private static MethodHandle handle(int index) {
    try {
      return MethodHandles.classDataAt(
          MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, MethodHandle.class, index);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
  }

  @Override
  public void evaluateInto(double[] x, double[] y) {
    try {
      EVALUATE_INTO.invokeExact(x, y);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  @Override
  public void evaluateBatch(double[][] x, double[][] y, int from, int to) {
    try {
      EVALUATE_BATCH.invokeExact(x, y, from, to);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  @Override
  public boolean inDomain(double[] x) {
    try {
      return (boolean) IN_DOMAIN.invokeExact(x);
    } catch (Throwable failure) {
      throw unchecked(failure);
    }
  }

  private static RuntimeException unchecked(Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new UndeclaredThrowableException(failure);
  }
}
