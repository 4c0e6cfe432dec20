package dev.cpwl.check.bounds;

import static dev.cpwl.check.Rejection.require;

import java.util.List;

/**
 * Evidence for a better bound on {@code sign * target} from below: a multiplier of at least 0 for
 * each of some cuts, which are added to the target's linear bound.
 *
 * @param target an input's index, or the number of inputs plus a unit's, for its kink's operand
 * @param sign 1 or -1
 */
public record Tightening(int target, int sign, List<Double> multipliers) {
  public Tightening {
    multipliers = List.copyOf(multipliers);
    require(sign == 1 || sign == -1, "a sign is neither 1 nor -1");
    for (double multiplier : multipliers) {
      LinearRelaxation.requireMultiplier(multiplier);
    }
  }
}
