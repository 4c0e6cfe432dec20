package dev.cpwl.synthesis.verification;

import dev.cpwl.model.ir.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/** Rounds a point to as few digits as leave it as good. Each trial is evaluated exactly. */
final class ShortPoints {
  private static final int MAX_DIGITS = 17;

  /** With more inputs than this, the coordinates are only rounded all together. */
  private static final int MAX_SINGLY = 16;

  private ShortPoints() {}

  static Maximum.Attained shorten(Goal goal, Maximum.Attained found) {
    int inputs = found.point().size();
    Maximum.Attained best = round(goal, found, 0, inputs, List.of(RoundingMode.HALF_EVEN));
    for (int axis = 0; axis < inputs && inputs <= MAX_SINGLY; axis++) {
      best = round(goal, best, axis, axis + 1, List.of(RoundingMode.DOWN, RoundingMode.UP));
    }
    return best;
  }

  /** Rounds a run of coordinates to the first number of digits that will do. No digits give 0. */
  private static Maximum.Attained round(
      Goal goal, Maximum.Attained found, int from, int to, List<RoundingMode> modes) {
    Set<List<BigFraction>> tried = new HashSet<>();
    for (int digits = 0; digits <= MAX_DIGITS; digits++) {
      for (RoundingMode mode : modes) {
        List<BigFraction> point = new ArrayList<>(found.point());
        for (int axis = from; axis < to; axis++) {
          point.set(
              axis, digits == 0 ? BigFraction.ZERO : Numbers.round(point.get(axis), digits, mode));
        }
        if (point.equals(found.point()) || Thread.currentThread().isInterrupted()) {
          return found;
        }
        Optional<Maximum.Attained> trial =
            tried.add(point) ? goal.confirm(point) : Optional.empty();
        if (trial.isPresent() && trial.get().value().subtract(found.value()).signum() >= 0) {
          return trial.get();
        }
      }
    }
    return found;
  }
}
