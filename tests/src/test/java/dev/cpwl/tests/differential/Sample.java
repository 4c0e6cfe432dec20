package dev.cpwl.tests.differential;

import dev.cpwl.model.Code;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A random program, and what must become of it.
 *
 * @param points where to compare values; some may be outside the domain
 * @param magnitude about how large its values are, for judging rounding errors
 * @param refusal the error that it must get, if it is faulty on purpose
 */
record Sample(
    String text, List<List<BigFraction>> points, double magnitude, Optional<Code> refusal) {
  /** The kinds of program. */
  enum Kind {
    EXPRESSION,
    FAN,
    TRIANGULATION,
    NOISY,
    JUMP,
    GAP;

    /** A program of this kind; the size, from 1, is about how many steps go into it. */
    Sample draw(long seed, int size) {
      Dice dice = new Dice(seed);
      return switch (this) {
        case EXPRESSION -> new Expressions(dice).draw(size);
        case FAN -> new Partitions(dice, false, size).clean();
        case TRIANGULATION -> new Partitions(dice, true, size).clean();
        case NOISY -> new Partitions(dice, true, size).noisy();
        case JUMP -> new Partitions(dice, dice.oneIn(2), size).withJump();
        case GAP -> new Partitions(dice, dice.oneIn(2), size).withGap();
      };
    }
  }
}
