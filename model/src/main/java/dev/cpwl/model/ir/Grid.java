package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A table applied to one form for each of its axes. It is constant beyond each axis's ends, and
 * linear on each simplex of a cell's Kuhn triangulation. Those simplices share the diagonal from
 * the cell's lowest corner to its highest.
 */
public record Grid(List<Affine> arguments, GridTable table) implements Gate {
  public Grid {
    arguments = List.copyOf(arguments);
    if (arguments.size() != table.axes().size()) {
      throw new IllegalArgumentException(arguments.size() + " arguments for a " + table);
    }
  }

  /** A move to the next corner, and the form that runs from 0 to 1 along it. */
  private record Move(int stride, Affine fraction) {}

  @Override
  public List<Affine> operands() {
    return arguments;
  }

  @Override
  public Grid map(UnaryOperator<Affine> change) {
    return new Grid(arguments.stream().map(change).toList(), table);
  }

  @Override
  public BigFraction evaluate(Function<Affine, BigFraction> values) {
    return map(argument -> Affine.of(values.apply(argument)))
        .affineMap(form -> form.constant().signum() <= 0)
        .constant();
  }

  /**
   * The gate's affine map on a set of points: find the cell on each axis, sort the fractions, and
   * walk from the cell's lowest corner to its highest.
   *
   * @param atMostZero is asked about forms of what the arguments read. The affine map holds
   *     wherever each form with the answer yes is at most 0, and each of the others is at least 0.
   */
  public Affine affineMap(Predicate<Affine> atMostZero) {
    int corner = 0;
    List<Move> moves = new ArrayList<>();
    for (int axis = 0; axis < arguments.size(); axis++) {
      List<BigFraction> knots = table.axes().get(axis);
      int passed = knotsPassed(axis, atMostZero);
      corner += Math.max(passed - 1, 0) * table.stride(axis);
      if (0 < passed && passed < knots.size()) {
        BigFraction length = knots.get(passed).subtract(knots.get(passed - 1));
        Affine fraction = past(axis, passed - 1).times(length.reciprocal());
        int place = 0;
        while (place < moves.size() && atMostZero.test(fraction.minus(moves.get(place).fraction))) {
          place++;
        }
        moves.add(place, new Move(table.stride(axis), fraction));
      }
    }
    List<BigFraction> values = table.values();
    Affine.Sum map = Affine.sum().add(values.get(corner));
    for (Move move : moves) {
      map.add(values.get(corner + move.stride).subtract(values.get(corner)), move.fraction);
      corner += move.stride;
    }
    return map.build();
  }

  private int knotsPassed(int axis, Predicate<Affine> atMostZero) {
    int low = 0;
    int high = table.axes().get(axis).size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (atMostZero.test(past(axis, middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private Affine past(int axis, int knot) {
    return arguments.get(axis).plus(table.axes().get(axis).get(knot).negate());
  }

  @Override
  public <R> R accept(Gate.Visitor<R> visitor) {
    return visitor.grid(this);
  }
}
