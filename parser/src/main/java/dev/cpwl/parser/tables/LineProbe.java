package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A point of the number line, which may be infinitesimally right of a number, or at minus infinity.
 * It gives the signs of forms of variable 0, and records the first number to its right at which one
 * of those signs would change.
 */
final class LineProbe {
  private final Optional<BigFraction> x;
  private final boolean past;
  private Optional<BigFraction> next = Optional.empty();

  private LineProbe(Optional<BigFraction> x, boolean past) {
    this.x = x;
    this.past = past;
  }

  static LineProbe farLeft() {
    return new LineProbe(Optional.empty(), true);
  }

  static LineProbe at(BigFraction x) {
    return new LineProbe(Optional.of(x), false);
  }

  static LineProbe justPast(BigFraction x) {
    return new LineProbe(Optional.of(x), true);
  }

  Optional<BigFraction> next() {
    return next;
  }

  /** The sign of a form here. */
  int sign(Affine form) {
    return place(List.of(BigFraction.ZERO), form) - 1;
  }

  /**
   * Where a form is among rising levels: 2i + 1 if it is at level i, and 2i if it is between that
   * and the one before.
   */
  int place(List<BigFraction> levels, Affine form) {
    int direction = past && !form.isConstant() ? form.weight(0).signum() : 0;
    int place;
    if (x.isEmpty() && direction != 0) {
      place = direction > 0 ? 0 : 2 * levels.size();
    } else {
      int found = Collections.binarySearch(levels, form.evaluate(variable -> x.orElseThrow()));
      place = found >= 0 ? 2 * found + 1 + direction : 2 * (-found - 1);
    }
    int ahead = direction > 0 ? place / 2 : place / 2 - 1;
    if (direction != 0 && ahead >= 0 && ahead < levels.size()) {
      BigFraction reached =
          Numbers.multiply(
              Numbers.subtract(levels.get(ahead), form.constant()), form.weight(0).reciprocal());
      next = Optional.of(next.map(known -> Numbers.min(known, reached)).orElse(reached));
    }
    return place;
  }
}
