package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Op;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Step;
import dev.cpwl.codegen.plan.Tape;
import dev.cpwl.model.ir.Precision;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the slopes of one piece of a plan that touches a point. A pass forwards turns each step
 * into a factor for each of its operands, and a pass backwards for each output multiplies them out.
 *
 * <p>Each value has a <em>noise</em>, about the size of its rounding, and a <em>drift</em>, its
 * rate of change along one direction that no facet is likely to follow. Operands that differ by
 * less than their noise are told apart by their drifts, so every step chooses as it would a little
 * way along that direction. The direction raises each input that is below the top of its range.
 */
final class SlopeKernel {
  private final Plan plan;
  private final Searches searches;
  private final SlopeTables steps;

  private SlopeKernel(Plan plan, Blueprint blueprint) {
    this.plan = plan;
    searches = Searches.of(plan, blueprint.options().optimize(), "slope");
    steps = new SlopeTables(plan, blueprint.program().domain().box());
  }

  /** The lengths of the arrays that {@link #write} works in. */
  static List<Integer> scratch(Plan plan) {
    return List.of(plan.size(), plan.size(), plan.size(), (int) Math.max(1, plan.operands()));
  }

  /**
   * The scratch: the values with their noises and drifts, and a factor for each operand of each
   * step.
   */
  record Work(Expr values, Expr noises, Expr drifts, Expr factors) {
    static Work taken(RoutineBuilder code) {
      Function<String, Expr> array = name -> code.parameter(name, Type.REALS);
      return new Work(
          array.apply("values"),
          array.apply("noises"),
          array.apply("drifts"),
          array.apply("factors"));
    }

    List<Expr> all() {
      return List.of(values, noises, drifts, factors);
    }
  }

  static void write(RoutineBuilder code, Blueprint blueprint, Expr inputs, Expr slopes, Work work) {
    SlopeKernel kernel = new SlopeKernel(blueprint.slopes().orElseThrow(), blueprint);
    kernel.forwards(code, inputs, work);
    kernel.backwards(code, slopes, work);
  }

  private void forwards(RoutineBuilder code, Expr inputs, Work work) {
    if (plan.operands() <= 1) {
      // C compilers cannot tell that a lone factor is read only after it is written.
      code.store(work.factors, Expr.of(0), Expr.real(0));
    }
    code.each(
        "i",
        plan.inputs(),
        i -> {
          code.store(work.values, i, inputs.at(i));
          code.store(work.noises, i, Expr.real(0));
          code.store(work.drifts, i, steps.direction(i, inputs.at(i)));
        });
    code.count(
        "step",
        plan.steps().size(),
        step -> {
          Expr first = code.let("first", steps.first(step));
          Expr end = code.let("end", steps.first(step.plus(1)));
          Expr result = code.let("result", step.plus(plan.inputs()));
          code.select(
              steps.kind(step),
              steps.kinds(),
              Tape.Kind::code,
              kind -> linearise(code, kind, step, first, end, result, work));
          carry(code, first, end, result, work);
        });
  }

  private void linearise(
      RoutineBuilder code,
      Tape.Kind kind,
      Expr step,
      Expr first,
      Expr end,
      Expr result,
      Work work) {
    Expr operand = steps.operand(first);
    switch (kind) {
      case SUM, LAYER -> {
        Expr.Local sum = code.let("sum", Expr.real(Step.Sum.NOTHING));
        steps.overOperands(
            code,
            first,
            end,
            i -> {
              code.store(work.factors, i, steps.weight(i));
              code.add(sum, steps.weight(i).times(work.values.at(steps.operand(i))));
            });
        code.store(work.values, result, sum.plus(steps.constant(step)));
      }
      case MAX -> code.store(work.values, result, extreme(code, Op.MAX, first, end, work));
      case MIN -> code.store(work.values, result, extreme(code, Op.MIN, first, end, work));
      case ABS -> {
        Expr falls = nudged(code, operand, work).less(Expr.real(0));
        code.store(work.factors, first, falls.choose(Expr.real(-1), Expr.real(1)));
        code.store(work.values, result, work.values.at(operand).abs());
      }
      case LOOKUP -> {
        CurveKernel curves = searches.curves();
        code.store(
            work.factors,
            first,
            curves.slope(code, steps.place(step), nudged(code, operand, work)));
        code.store(work.values, result, curves.value(steps.place(step), work.values.at(operand)));
      }
      case GRID -> {
        List<Expr> arguments = new ArrayList<>(List.of(steps.place(step), first, result));
        arguments.addAll(work.all());
        code.run(GridKernel.call(grids(), arguments));
      }
    }
  }

  private Expr extreme(RoutineBuilder code, Op op, Expr first, Expr end, Work work) {
    BinaryOperator<Expr> beats = (a, b) -> op == Op.MAX ? b.less(a) : a.less(b);
    Expr.Local chosen = code.let("chosen", first);
    Expr.Local value = code.let("value", work.values.at(steps.operand(first)));
    steps.overOperands(
        code,
        first,
        end,
        i -> {
          Expr next = code.let("next", steps.operand(i));
          Expr best = code.let("best", steps.operand(chosen));
          Expr gap = work.values.at(next).minus(work.values.at(best)).abs();
          Expr tied = code.let("tied", gap.atMost(work.noises.at(next).plus(work.noises.at(best))));
          code.when(
              tied.choose(
                  beats.apply(work.drifts.at(next), work.drifts.at(best)),
                  beats.apply(work.values.at(next), work.values.at(best))),
              () -> code.set(chosen, i));
          code.set(value, value.apply(op, work.values.at(next)));
          code.store(work.factors, i, Expr.real(0));
        });
    code.store(work.factors, chosen, Expr.real(1));
    return value;
  }

  /**
   * A value moved in the way that it drifts, by its noise. The move is finite, so that an infinite
   * value stays so: the sign of the NaN that it would become depends on the processor.
   */
  private Expr nudged(RoutineBuilder code, Expr value, Work work) {
    Precision precision = plan.precision();
    Expr x = code.let("x", work.values.at(value));
    Expr noise = code.let("noise", work.noises.at(value));
    Expr spacing =
        Expr.real(2 * precision.unit()).times(x.abs()).plus(Expr.real(precision.next(0)));
    Expr most = Expr.real(precision.max());
    return code.let(
        "near",
        work.drifts
            .at(value)
            .less(Expr.real(0))
            .choose(x.minus(noise.plus(spacing).min(most)), x.plus(noise.min(most))));
  }

  private Routine grids() {
    GridKernel grids = searches.grids();
    return grids.choosing(
        "Finds a grid's value, and its slopes as the factors from a place on.",
        code ->
            Stream.concat(
                    Stream.of(
                        code.parameter("first", Type.INT), code.parameter("result", Type.INT)),
                    Work.taken(code).all().stream())
                .toList(),
        (code, grid, given) -> {
          Work work = new Work(given.get(2), given.get(3), given.get(4), given.get(5));
          List<GridKernel.Drifting> point = new ArrayList<>();
          for (int axis = 0; axis < grid.axes().size(); axis++) {
            Expr operand = code.let("operand", steps.operand(given.get(0).plus(axis)));
            point.add(
                new GridKernel.Drifting(
                    work.values.at(operand),
                    work.noises.at(operand),
                    work.drifts.at(operand),
                    nudged(code, operand, work)));
          }
          List<Expr> slopes = grids.slopes(code, grid, point);
          for (int axis = 0; axis < point.size(); axis++) {
            code.store(work.factors, given.get(0).plus(axis), slopes.get(axis));
          }
          GridKernel.Simplex simplex =
              grids.locate(code, grid, point.stream().map(GridKernel.Drifting::x).toList());
          code.store(work.values, given.get(1), grids.value(code, grid, simplex));
        });
  }

  /** Works out a step's noise and drift from its factors. */
  private void carry(RoutineBuilder code, Expr first, Expr end, Expr result, Work work) {
    Expr.Local size = code.let("size", work.values.at(result).abs());
    Expr.Local noise = code.let("noise", Expr.real(0));
    Expr.Local drift = code.let("drift", Expr.real(0));
    steps.overOperands(
        code,
        first,
        end,
        i -> {
          Expr factor = code.let("factor", work.factors.at(i));
          Expr operand = code.let("operand", steps.operand(i));
          code.add(size, factor.times(work.values.at(operand)).abs());
          code.set(noise, noise.max(factor.abs().times(work.noises.at(operand))));
          code.add(drift, factor.times(work.drifts.at(operand)));
        });
    Expr all = code.let("all", noise.plus(Expr.real(3 * plan.precision().unit()).times(size)));
    code.store(
        work.noises,
        result,
        all.atMost(Expr.real(plan.precision().max())).choose(all, Expr.real(0)));
    code.store(work.drifts, result, drift);
  }

  /**
   * Reverse-mode differentiation. The noises are no longer needed, so their array holds the
   * derivative of an output with respect to each value.
   */
  private void backwards(RoutineBuilder code, Expr slopes, Work work) {
    Expr along = work.noises;
    code.count(
        "output",
        plan.outputs().size(),
        output -> {
          Expr last = code.let("last", steps.output(output));
          code.count("i", plan.size(), i -> code.store(along, i, Expr.real(0)));
          code.store(along, last, Expr.real(1));
          code.count(
              "back",
              plan.steps().size(),
              back ->
                  pass(code, code.let("step", Expr.of(plan.steps().size() - 1).minus(back)), work));
          Expr known =
              code.let("known", work.values.at(last).atMost(Expr.real(Double.POSITIVE_INFINITY)));
          code.each(
              "i",
              plan.inputs(),
              i ->
                  code.store(
                      slopes,
                      output.times(plan.inputs()).plus(i),
                      known.choose(along.at(i), Expr.real(Double.NaN))));
        });
  }

  private void pass(RoutineBuilder code, Expr step, Work work) {
    Expr along = work.noises;
    Expr slope = code.let("slope", along.at(step.plus(plan.inputs())));
    Consumer<Expr> onward =
        i -> {
          Expr operand = code.let("operand", steps.operand(i));
          code.store(along, operand, along.at(operand).plus(slope.times(work.factors.at(i))));
        };
    code.when(
        slope.is(Expr.real(0)).not(),
        () -> steps.overOperands(code, steps.first(step), steps.first(step.plus(1)), onward));
  }
}
