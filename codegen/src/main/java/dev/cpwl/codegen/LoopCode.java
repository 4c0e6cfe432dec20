package dev.cpwl.codegen;

import com.palantir.javapoet.MethodSpec;
import dev.cpwl.codegen.plan.Slots;
import dev.cpwl.codegen.plan.Statements;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Straight-line code for a block of rows: a short loop for each statement, a column per value. */
final class LoopCode {
  /** C2 takes long over a method with many loops, and stops optimising them early. */
  private static final int LOOPS_PER_METHOD = 6;

  private LoopCode() {}

  /** Adds {@code runBlock}, and gives the number of columns that it needs. */
  static int write(Draft draft, Statements loops) {
    Slots slots = loops.slots();
    Expressions expressions = new Expressions(draft, loops, v -> "c" + slots.of(v) + "[row]");
    List<Integer> roots = loops.roots();
    List<MethodSpec.Builder> parts = new ArrayList<>();
    MethodSpec.Builder whole =
        onBlock(
            draft, "runBlock", "Fills in the outputs' columns, which follow the inputs' in work.");
    for (int from = 0; from < roots.size(); from += LOOPS_PER_METHOD) {
      List<Integer> some = roots.subList(from, Math.min(from + LOOPS_PER_METHOD, roots.size()));
      MethodSpec.Builder part = whole;
      if (roots.size() > LOOPS_PER_METHOD) {
        String name = "loops" + parts.size();
        part = onBlock(draft, name, "Loops that the JIT compiler vectorises.");
        parts.add(part);
        whole.addStatement("$L(work, count)", name);
      }
      SortedSet<Integer> columns = new TreeSet<>();
      for (int root : some) {
        columns.add(slots.of(root));
        loops.reads(root).forEach(value -> columns.add(slots.of(value)));
      }
      for (int column : columns) {
        part.addStatement("$1T c$2L = work[$2L]", draft.vector(), column);
      }
      for (int root : some) {
        part.beginControlFlow("for (int row = 0; row < count; row++)")
            .addStatement("c$L[row] = $L", slots.of(root), expressions.of(root))
            .endControlFlow();
      }
    }
    draft.add(whole);
    parts.forEach(draft::add);
    return slots.count();
  }

  private static MethodSpec.Builder onBlock(Draft draft, String name, String doc) {
    return Draft.helper(name, doc)
        .addParameter(draft.matrix(), "work")
        .addParameter(int.class, "count");
  }
}
