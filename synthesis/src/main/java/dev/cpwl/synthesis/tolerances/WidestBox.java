package dev.cpwl.synthesis.tolerances;

import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.jumps.Jump;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds a box round 0 that keeps clear of some sets, and in which no input can be given more room.
 * All sides first grow together, in proportion to the inputs' units, until they meet a set. Then
 * each grows on by itself. Each step takes one linear program for each set.
 */
final class WidestBox {
  /** An input that the cases leave unbounded is cut off at this many times the least box. */
  private static final double MOST_GROWTH = 1e4;

  /** The half widths of the least box that is accepted. */
  private final double[] least;

  /** For each input, how far the cases reach. */
  private final double[] reach;

  private final Budget budget;
  private final List<Contact> obstacles = new ArrayList<>();

  WidestBox(double[] least, double[] reach, Budget budget) {
    this.least = least;
    this.reach = reach;
    this.budget = budget;
  }

  /** Makes later boxes keep clear of the points of some contacts where the jump is over a limit. */
  void avoid(List<Contact> contacts, double limit) {
    budget
        .map("sizing the box", contacts.size(), i -> contacts.get(i).partsOver(limit).toList())
        .forEach(obstacles::addAll);
  }

  /** The same for the jumps that a compile has found. */
  void avoidJumps(List<Jump> jumps, double limit) {
    double[] corner = Arrays.stream(least).map(radius -> MOST_GROWTH * radius).toArray();
    avoid(jumps.stream().map(jump -> Contact.of(jump, corner)).toList(), limit);
  }

  List<Interval> leastBox() {
    return box(Arrays.stream(least).map(RoundNumbers::twoDigitsBelow).toArray());
  }

  /** An interval for each input; empty if an obstacle lies in the least box. */
  Optional<List<Interval>> find() {
    double growth = Math.min(MOST_GROWTH, room(new double[least.length], least));
    if (growth < 1) {
      return Optional.empty();
    }
    double[] radii =
        Arrays.stream(least).map(r -> RoundNumbers.twoDigitsBelow(growth * r)).toArray();
    for (int i = 0; i < radii.length; i++) {
      double[] alone = new double[radii.length];
      alone[i] = radii[i];
      double most = Double.isFinite(reach[i]) ? Double.POSITIVE_INFINITY : MOST_GROWTH * least[i];
      double radius = Math.min(most, radii[i] * (1 + room(radii, alone)));
      radii[i] = Double.isFinite(radius) ? RoundNumbers.twoDigitsBelow(radius) : radius;
    }
    return Optional.of(box(radii));
  }

  private double room(double[] start, double[] growth) {
    return budget
        .map("sizing the box", obstacles.size(), i -> obstacles.get(i).reachedAt(start, growth))
        .stream()
        .reduce(Double.POSITIVE_INFINITY, Math::min);
  }

  /** An input needs no bounds that the cases do not reach. */
  private List<Interval> box(double[] radii) {
    return IntStream.range(0, radii.length)
        .mapToObj(
            i -> {
              if (radii[i] >= reach[i]) {
                return Interval.ALL;
              }
              BigFraction radius = RoundNumbers.exact(radii[i]);
              return Interval.of(radius.negate(), radius);
            })
        .toList();
  }
}
