package dev.cpwl.codegen.jvm;

import dev.cpwl.codegen.kernel.Formulas;
import dev.cpwl.codegen.kernel.PointKernel;
import dev.cpwl.codegen.kernel.Ports;
import dev.cpwl.codegen.kernel.Searches;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Plan;
import dev.cpwl.codegen.plan.Slots;
import dev.cpwl.codegen.plan.Statements;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Straight-line code in several routines, which pass values through an array. */
final class SplitKernel implements PointKernel {
  private final Statements lines;
  private final Slots slots;
  private final List<Routine> parts = new ArrayList<>();

  SplitKernel(Statements lines, Searches searches) {
    this.lines = lines;
    slots = lines.slots();
    List<List<Integer>> methods = Methods.split(lines);
    BitSet shared = new BitSet();
    lines.plan().outputs().forEach(shared::set);
    methods.forEach(method -> imports(method).forEach(shared::set));
    Expr[] held = new Expr[lines.plan().size()];
    for (List<Integer> method : methods) {
      RoutineBuilder code =
          new RoutineBuilder(
              "part" + parts.size(), "As many steps as the JIT compiler takes in one method.");
      Expr values = code.parameter("values", Type.REALS);
      imports(method)
          .forEach(value -> held[value] = code.let(nameOf(value), values.at(slots.of(value))));
      Formulas formulas = new Formulas(code, lines, searches, value -> held[value]);
      for (int root : method) {
        held[root] = code.let(nameOf(root), formulas.of(root));
        if (shared.get(root)) {
          code.store(values, Expr.of(slots.of(root)), held[root]);
        }
      }
      parts.add(code.build());
    }
  }

  private String nameOf(int value) {
    return lines.plan().names().getOrDefault(value, "t" + value);
  }

  /** The values that a method reads and does not compute. */
  private List<Integer> imports(List<Integer> method) {
    return method.stream()
        .flatMap(root -> lines.reads(root).stream())
        .filter(value -> value < method.get(0))
        .distinct()
        .toList();
  }

  @Override
  public List<Integer> scratch() {
    return List.of(slots.count());
  }

  @Override
  public void write(RoutineBuilder code, Ports ports, List<Expr> scratch) {
    Expr values = scratch.get(0);
    Plan plan = lines.plan();
    ports.copyInputs(values);
    parts.forEach(part -> code.run(part.call(values)));
    code.each("i", plan.outputs().size(), i -> ports.output(i, values.at(i.plus(plan.inputs()))));
  }
}
