package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A point as routines pass it on: in a variable for each coordinate, or in an array if it has many.
 *
 * @param arguments those variables, or that array
 */
public record PassedPoint(int size, List<Expr> arguments) {
  public PassedPoint {
    arguments = List.copyOf(arguments);
  }

  public static boolean isSpread(int size) {
    return size <= Tree.MAX_WRITTEN;
  }

  /** Adds the parameters that take a point. */
  public static PassedPoint taken(RoutineBuilder code, int size) {
    return isSpread(size)
        ? spread(size, i -> code.parameter("x" + i, Type.REAL))
        : new PassedPoint(size, List.of(code.parameter("x", Type.CONST_REALS)));
  }

  /** The point at the start of an array. */
  static PassedPoint in(RoutineBuilder code, Expr array, int size) {
    return isSpread(size)
        ? spread(size, i -> code.let("x" + i, array.at(i)))
        : new PassedPoint(size, List.of(array));
  }

  public static PassedPoint spread(int size, IntFunction<Expr> coordinates) {
    return new PassedPoint(size, IntStream.range(0, size).mapToObj(coordinates).toList());
  }

  Expr at(int index) {
    return isSpread(size) ? arguments.get(index) : arguments.get(0).at(index);
  }

  /** Calls a routine that takes an int and then a point. */
  public Expr.Call pass(Routine routine, Expr first) {
    return routine.call(Stream.concat(Stream.of(first), arguments.stream()).toList());
  }

  /**
   * The value at this point of the affine form that is stored in a table from index {@code at}: its
   * weights, then its constant.
   */
  Expr form(RoutineBuilder code, Table rows, Expr at) {
    return form(code, rows, at, rows.at(at.plus(size)));
  }

  /** The same for weights whose constant is kept apart. */
  Expr form(RoutineBuilder code, Table rows, Expr at, Expr constant) {
    return sum(code, rows, at, term -> term, constant);
  }

  /** The same, with the same bits, for a form that is written out. The point is spread. */
  Expr form(double[] row) {
    List<Expr> terms = new ArrayList<>();
    IntStream.range(0, size).forEach(i -> terms.add(Expr.real(row[i]).times(at(i))));
    terms.add(Expr.real(row[size]));
    return Formulas.balanced(Op.ADD, terms);
  }

  /** The sum of the sizes of that form's products. */
  Expr sizes(RoutineBuilder code, Table rows, Expr at) {
    return sum(code, rows, at, Expr::abs, Expr.real(0));
  }

  private Expr sum(
      RoutineBuilder code, Table rows, Expr at, UnaryOperator<Expr> change, Expr last) {
    if (isSpread(size)) {
      List<Expr> terms = new ArrayList<>();
      IntStream.range(0, size)
          .forEach(i -> terms.add(change.apply(rows.at(at.plus(i)).times(at(i)))));
      terms.add(last);
      return Formulas.balanced(Op.ADD, terms);
    }
    Expr.Local sum = code.let("sum", last);
    Expr x = arguments.get(0);
    code.count(
        "i", size, i -> code.set(sum, sum.plus(change.apply(rows.at(at.plus(i)).times(x.at(i))))));
    return sum;
  }
}
