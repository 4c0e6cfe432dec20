package dev.cpwl.check.pieces;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The affine law that each signal is known to have on the current cell. */
final class Laws {
  final Map<Integer, Affine> known = new HashMap<>();
  private final int inputs;

  Laws(int inputs) {
    this.inputs = inputs;
  }

  Affine of(Affine form) {
    return form.isConstant() || form.variable(form.size() - 1) < inputs
        ? form
        : form.substitute(this::ofSignal);
  }

  private Affine ofSignal(int signal) {
    Affine law = signal < inputs ? Affine.ofVariable(signal) : known.get(signal);
    if (law == null) {
      throw new Rejection("a value is read before its law is known");
    }
    return law;
  }

  /** A curve's law, where its argument stays on one segment. */
  Affine of(Curve curve, int segment, AdvisedCell cell) {
    Affine argument = of(curve.argument());
    List<BigFraction> xs = curve.line().xs();
    require(
        (segment == 0 || isAtMostZero(argument.negate().plus(xs.get(segment - 1)), cell))
            && (segment == xs.size()
                || isAtMostZero(argument.plus(xs.get(segment).negate()), cell)),
        "a piece leaves its segment of a table");
    return curve.line().law(segment, argument);
  }

  /** A grid's law, where its arguments stay in one simplex. */
  Affine of(Grid grid, AdvisedCell cell) {
    return grid.map(this::of)
        .law(
            form -> {
              boolean below = isAtMostZero(form, cell);
              require(
                  below || isAtMostZero(form.negate(), cell), "a piece leaves its grid simplex");
              return below;
            });
  }

  private static boolean isAtMostZero(Affine form, AdvisedCell cell) {
    return cell.closure().implies(HalfSpace.of(cell.formOf(form)));
  }

  HalfSpace wall(Condition.Below comparison, boolean closed, AdvisedCell cell) {
    return new HalfSpace(cell.formOf(of(comparison.form())), 0, comparison.strict() && !closed);
  }

  /** The signals of a form that have no law yet. */
  IntStream missing(Affine form) {
    return form.variables().filter(signal -> signal >= inputs && !known.containsKey(signal));
  }

  /** The first form that a condition reads on a cell, and whose sign there is not yet known. */
  Optional<Affine> awaited(Condition condition, boolean closed, AdvisedCell cell) {
    List<Affine> open = new ArrayList<>();
    condition.holds(
        comparison -> {
          if (open.isEmpty() && missing(comparison.form()).findAny().isEmpty()) {
            HalfSpace wall = wall(comparison, closed, cell);
            boolean holds = cell.implies(wall);
            if (holds || cell.implies(wall.complement())) {
              return holds;
            }
          }
          open.add(comparison.form());
          return false;
        });
    return open.stream().findFirst();
  }

  /**
   * Whether a condition holds. Each comparison that it reads must be the same all over the cell.
   * All hold on an empty cell, so they are held against its closure too, which becomes the piece.
   */
  boolean holds(Condition condition, boolean closed, AdvisedCell cell) {
    return condition.holds(
        comparison -> {
          HalfSpace wall = wall(comparison, closed, cell);
          boolean holds =
              cell.closure().implies(HalfSpace.of(wall.row()))
                  && (!wall.strict() || cell.implies(wall));
          require(holds || cell.implies(wall.complement()), "a comparison changes within a piece");
          return holds;
        });
  }
}
