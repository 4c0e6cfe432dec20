package dev.cpwl.check.layers;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Extremum.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The definition of a signal from lower ones. Each {@link ExtremumGate} or {@link CurveGate} is the
 * circuit's next gate.
 */
public sealed interface DerivationStep {
  /** The value of one or more forms that are all equal. Its range is the tightest of theirs. */
  record Sum(List<Affine> forms) implements DerivationStep {
    public Sum {
      forms = List.copyOf(forms);
    }
  }

  /**
   * The ReLU of a form.
   *
   * @param twin what it equals, if a lower hinge bends at the same place
   */
  record Hinge(Affine argument, Optional<ReluClaim> twin) implements DerivationStep {}

  /**
   * The max of two forms, as base + relu(other - base), or their min, as base - relu(base - other).
   */
  record Pair(Kind kind, Affine base, Affine other, ReluClaim gap) implements DerivationStep {}

  /**
   * A max or min gate.
   *
   * @param operands forms that equal the gate's, in its order
   * @param tree the root of a tree of pairs with those at its leaves
   */
  record ExtremumGate(List<Affine> operands, Affine tree) implements DerivationStep {
    public ExtremumGate {
      operands = List.copyOf(operands);
    }
  }

  /**
   * A curve gate, as the affine map of one segment plus a ReLU for each point where the slope
   * changes.
   *
   * @param operand a form that equals the gate's operand
   * @param clamps the signals of pairs that clamp the operand, one after another, at points beyond
   *     which the curve is level
   * @param argument a form x that equals the clamped operand
   * @param pivot the index of the segment
   * @param kinks for each point p that is needed, relu(x - p) if it is right of the pivot, and
   *     relu(p - x) if it is left
   */
  record CurveGate(
      Affine operand,
      List<Integer> clamps,
      Affine argument,
      int pivot,
      Map<Integer, ReluClaim> kinks)
      implements DerivationStep {
    public CurveGate {
      clamps = List.copyOf(clamps);
      kinks = Map.copyOf(kinks);
    }
  }
}
