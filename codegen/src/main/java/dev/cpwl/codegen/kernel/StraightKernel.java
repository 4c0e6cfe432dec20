package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Statements;
import java.util.List;

/** Straight-line code for one point: a variable for each statement of a plan. */
public final class StraightKernel implements PointKernel {
  private final Statements lines;
  private final Searches searches;

  public StraightKernel(Statements lines, Searches searches) {
    this.lines = lines;
    this.searches = searches;
  }

  @Override
  public List<Integer> scratch() {
    return List.of();
  }

  @Override
  public void write(RoutineBuilder code, Ports ports, List<Expr> scratch) {
    Plan plan = lines.plan();
    int[] uses = plan.uses();
    Expr[] values = new Expr[plan.size()];
    for (int input = 0; input < plan.inputs(); input++) {
      if (uses[input] > 0) {
        values[input] =
            code.hold(plan.names().getOrDefault(input, "x" + input), ports.input(input));
      }
    }
    Formulas formulas = new Formulas(code, lines, searches, value -> values[value]);
    int unnamed = 0;
    for (int root : lines.roots()) {
      int output = plan.outputs().indexOf(root);
      values[root] = formulas.of(root);
      String name = plan.names().get(root);
      if (name != null || output < 0 || uses[root] > 1) {
        values[root] = code.let(name == null ? "t" + unnamed++ : name, values[root]);
      }
      if (output >= 0) {
        ports.output(Expr.of(output), values[root]);
      }
    }
  }
}
