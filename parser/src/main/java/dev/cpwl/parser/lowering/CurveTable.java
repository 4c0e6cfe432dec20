package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The points of an {@code interpolate}, {@code extrapolate} or {@code brackets}, as continuous
 * stretches in rising order. Where one x has two values a stretch ends, and synthesis judges the
 * jump: it may be out of reach, or within the tolerance.
 */
final class CurveTable {
  private static final String EXAMPLE = "interpolate(x, [0, 1, 2], [5, 7, 6])";

  private final List<Polyline> stretches = new ArrayList<>();
  private final boolean falling;

  /** The arguments that make a table. */
  record Points(Value xs, Value ys, Builtin kind) {
    boolean extended() {
      return kind == Builtin.EXTRAPOLATE;
    }
  }

  /** A table with no jump. */
  CurveTable(Polyline line) {
    stretches.add(line);
    falling = false;
  }

  CurveTable(Points points, Expr.Call call) {
    Span xsSpan = call.arguments().get(1).span();
    List<BigFraction> xs = numbers(points.xs(), xsSpan, "xs", EXAMPLE);
    List<BigFraction> ys = numbers(points.ys(), call.arguments().get(2).span(), "ys", EXAMPLE);
    if (xs.size() != ys.size()) {
      throw Mistake.of(
          Code.TABLE,
          call.span(),
          "the table has " + xs.size() + " xs but " + ys.size() + " ys",
          "give one y for each x");
    }
    falling = direction(xs, xsSpan) < 0;
    if (points.extended() && xs.get(0).equals(xs.get(xs.size() - 1))) {
      throw Mistake.of(
          Code.TABLE,
          xsSpan,
          "extrapolate needs two different xs",
          "add a point, or use interpolate");
    }
    if (falling) {
      Collections.reverse(xs);
      Collections.reverse(ys);
    }
    split(xs, ys, points.extended(), call.span());
  }

  static List<BigFraction> numbers(Value value, Span span, String role, String example) {
    if (!value.shape().isVector()) {
      throw Mistake.of(
          Code.TABLE,
          span,
          "a table's " + role + " must be a vector, not " + value.shape(),
          "write the input first, as in: " + example);
    }
    Algebra.requireConstant(value, span, "a table's " + role);
    return value.elements().stream()
        .map(Affine::constant)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** 1 if the xs rise, -1 if they fall, and 0 if all are equal. */
  private static int direction(List<BigFraction> xs, Span span) {
    int direction = 0;
    for (int i = 1; i < xs.size(); i++) {
      int step = Integer.signum(xs.get(i).compareTo(xs.get(i - 1)));
      if (step * direction < 0) {
        throw Mistake.of(
            Code.TABLE,
            span,
            "a table's xs must only rise or only fall, but they turn from "
                + (Numbers.format(xs.get(i - 1)) + " to " + Numbers.format(xs.get(i)))
                + (" at point " + (i + 1) + " of " + xs.size()),
            "a function has one value at each x: check that point, or keep the points on one side of it");
      }
      direction = step == 0 ? direction : step;
    }
    return direction;
  }

  private void split(List<BigFraction> xs, List<BigFraction> ys, boolean extended, Span span) {
    List<BigFraction> runXs = new ArrayList<>();
    List<BigFraction> runYs = new ArrayList<>();
    for (int i = 0; i < xs.size(); i++) {
      boolean repeated = i > 0 && xs.get(i).equals(xs.get(i - 1));
      if (repeated && ys.get(i).equals(ys.get(i - 1))) {
        continue;
      }
      if (repeated) {
        if (runXs.size() == 1 && !stretches.isEmpty()) {
          throw Mistake.of(
              Code.TABLE,
              span,
              "the table's value changes more than once at x = " + Numbers.format(xs.get(i)),
              "keep one value for each x");
        }
        stretches.add(line(runXs, runYs, extended || !stretches.isEmpty(), true));
        runXs.clear();
        runYs.clear();
      }
      runXs.add(xs.get(i));
      runYs.add(ys.get(i));
    }
    stretches.add(line(runXs, runYs, extended || !stretches.isEmpty(), extended));
  }

  /** An end that meets a jump is continued too, which spares a kink that is never used. */
  private static Polyline line(
      List<BigFraction> xs, List<BigFraction> ys, boolean extendLeft, boolean extendRight) {
    Polyline level = new Polyline(xs, ys, BigFraction.ZERO, BigFraction.ZERO);
    if (!extendLeft && !extendRight) {
      return level;
    }
    return new Polyline(
        level.xs(),
        level.ys(),
        extendLeft ? level.slope(1) : BigFraction.ZERO,
        extendRight ? level.slope(level.size() - 1) : BigFraction.ZERO);
  }

  Affine apply(Affine argument, LocalScope scope, Span span) {
    Expansion expansion = scope.file().expansion();
    List<Branching.Arm> arms = new ArrayList<>();
    List<List<Affine>> values = new ArrayList<>();
    for (Polyline stretch : stretches) {
      expansion.spend(4L * Expansion.OBJECT + argument.size(), span);
      Affine value = scope.graph().add(new Curve(argument, stretch));
      expansion.paid(value.constant(), span);
      values.add(List.of(value));
      // At a jump the value listed first wins, and that is the right-hand one if the xs fall.
      Affine past = argument.plus(stretch.xs().get(stretch.size() - 1).negate());
      boolean last = values.size() == stretches.size();
      arms.add(
          new Branching.Arm(last ? Condition.ALWAYS : new Condition.Below(past, falling), span));
    }
    Branching branching = new Branching(Branching.Kind.TABLE, arms, span, scope.call());
    return scope.graph().picks(branching, values).get(0);
  }
}
