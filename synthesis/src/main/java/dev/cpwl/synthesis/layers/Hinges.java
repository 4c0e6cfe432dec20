package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Numbers the neurons relu(f), giving one number to all whose forms are positive multiples of each
 * other: relu(c f) = c relu(f) for c > 0.
 */
final class Hinges {
  private final Map<Direction, Family> families = new HashMap<>();

  /** The parallel forms seen so far. Each is a multiple of the first one's linear part + offset. */
  private record Family(Affine first, Map<Key, Integer> numbers) {
    Key key(Affine form) {
      BigFraction scale = Direction.scale(form, first);
      return new Key(scale.signum(), Direction.ratio(form.constant(), scale));
    }
  }

  private record Key(int facing, BigFraction offset) {}

  /** The number of relu(form); if it has none yet, it gets {@code fresh}. */
  int number(Affine form, int fresh) {
    Family family =
        families.computeIfAbsent(new Direction(form), key -> new Family(form, new HashMap<>(2)));
    return family.numbers.computeIfAbsent(family.key(form), key -> fresh);
  }

  /** Whether relu(-form) has a number. */
  boolean hasOpposite(Affine form) {
    Family family = families.get(new Direction(form));
    if (family == null) {
      return false;
    }
    Key key = family.key(form);
    return family.numbers.containsKey(new Key(-key.facing, key.offset));
  }

  /** The first form seen that is parallel to this one. */
  Optional<Affine> parallelTo(Affine form) {
    return Optional.ofNullable(families.get(new Direction(form))).map(Family::first);
  }
}
