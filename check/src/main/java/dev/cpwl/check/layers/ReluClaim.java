package dev.cpwl.check.layers;

import dev.cpwl.model.Affine;
import org.apache.commons.numbers.fraction.BigFraction;

/** A claim about an argument that makes its ReLU a form of the signals. */
public sealed interface ReluClaim {
  /** The same claim for a multiple of the argument. */
  ReluClaim times(BigFraction factor);

  /**
   * The ReLU is stable: its argument equals a form whose range is at least 0 if it is on, and
   * otherwise at most 0.
   */
  record Stable(Affine form, boolean on) implements ReluClaim {
    @Override
    public ReluClaim times(BigFraction factor) {
      return new Stable(form.times(factor), on == (factor.signum() > 0));
    }
  }

  /** The argument is a multiple, of either sign, of that of a {@link DerivationStep.Hinge}. */
  record Scaled(int hinge, BigFraction factor) implements ReluClaim {
    @Override
    public ReluClaim times(BigFraction more) {
      return new Scaled(hinge, factor.multiply(more));
    }
  }
}
