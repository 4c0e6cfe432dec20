package dev.cpwl.synthesis.layers;

import dev.cpwl.model.Affine;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Value numbering for the neurons relu(f). All whose arguments are positive multiples of each other
 * get one number, since relu(c f) = c relu(f) for c > 0.
 */
final class NeuronNumbering {
  private final Map<Direction, ParallelForms> families = new HashMap<>();

  /** The parallel forms seen so far. Each is a multiple of the first one's linear part + offset. */
  private static final class ParallelForms {
    final Affine first;
    final int firstNumber;

    /** Made when a second form comes, since most of a large mesh's have no parallel. */
    private @Nullable Map<SignedOffset, Integer> numbers;

    ParallelForms(Affine first, int firstNumber) {
      this.first = first;
      this.firstNumber = firstNumber;
    }

    SignedOffset key(Affine form) {
      BigFraction scale = Direction.scale(form, first);
      return new SignedOffset(scale.signum(), Direction.ratio(form.constant(), scale));
    }

    Map<SignedOffset, Integer> numbers() {
      if (numbers == null) {
        numbers = new LinkedHashMap<>(Map.of(key(first), firstNumber));
      }
      return numbers;
    }
  }

  private record SignedOffset(int facing, BigFraction offset) {}

  /** The number of relu(form); if it has none yet, it gets {@code fresh}. */
  int number(Affine form, int fresh) {
    ParallelForms family =
        families.putIfAbsent(new Direction(form), new ParallelForms(form, fresh));
    return family == null
        ? fresh
        : family.numbers().computeIfAbsent(family.key(form), key -> fresh);
  }

  /** The number of relu(-form), if it has one. */
  OptionalInt opposite(Affine form) {
    ParallelForms family = families.get(new Direction(form));
    if (family == null) {
      return OptionalInt.empty();
    }
    SignedOffset key = family.key(form);
    Integer number = family.numbers().get(new SignedOffset(-key.facing, key.offset));
    return number == null ? OptionalInt.empty() : OptionalInt.of(number);
  }

  /** The numbers of the forms that are parallel to this one, in the order in which they came. */
  Collection<Integer> parallelTo(Affine form) {
    ParallelForms family = families.get(new Direction(form));
    if (family == null) {
      return List.of();
    }
    return family.numbers == null ? List.of(family.firstNumber) : family.numbers.values();
  }
}
