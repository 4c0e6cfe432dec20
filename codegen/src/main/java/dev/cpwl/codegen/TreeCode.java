package dev.cpwl.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.cpwl.codegen.plan.Tree;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The methods that find a point's leaf and evaluate it, alone or beside other points. */
final class TreeCode {
  /** The rows of a batch that are walked together, so that their waits for memory overlap. */
  static final int LANES = 4;

  /** The first row of scratch that holds a lane's point; the rows before are the tape's. */
  private static final int FIRST_LANE = 2;

  private TreeCode() {}

  /** Adds {@code search}, which does what the tape's {@code run} does, and {@code searchLanes}. */
  static void write(Draft draft, Tree tree, int inputs) {
    String root = SearchCode.write(draft, "value", tree.search(), inputs);
    draft.add(
        Draft.helper("search", "Fills in the outputs, which follow the inputs in work[0].")
            .addParameter(draft.matrix(), "work")
            .addCode(
                draft.code(
                    """
                    $real:T[] x = work[0];
                    double guard = valueGuard(x);
                    long link = $root:L;
                    while (link >= 0) {
                      link = valueStep(link, x, guard);
                    }
                    leaf((int) ~link, x, work);
                    """,
                    Map.of("root", root))));
    lanes(draft, root);
    leaf(draft, tree);
    law(draft, tree, inputs);
  }

  private static void lanes(Draft draft, String root) {
    MethodSpec.Builder method =
        Draft.helper("searchLanes", "Evaluates " + LANES + " rows, whose searches go in step.")
            .addParameter(draft.matrix(), "inputs")
            .addParameter(draft.matrix(), "outputs")
            .addParameter(int.class, "row")
            .addParameter(draft.matrix(), "work");
    for (int lane = 0; lane < LANES; lane++) {
      method
          .addStatement(
              "$1T x$2L = gather(inputs, row + $2L, work[$3L])",
              draft.vector(),
              lane,
              FIRST_LANE + lane)
          .addStatement("double guard$1L = valueGuard(x$1L)", lane)
          .addStatement("long link$L = $L", lane, root);
    }
    String all =
        IntStream.range(0, LANES).mapToObj(i -> "link" + i).collect(Collectors.joining(" & "));
    method.beginControlFlow("while (($L) >= 0)", all);
    for (int lane = 0; lane < LANES; lane++) {
      method.addStatement("link$1L = advance(link$1L, x$1L, guard$1L)", lane);
    }
    method.endControlFlow();
    for (int lane = 0; lane < LANES; lane++) {
      method
          .addStatement("leaf((int) ~link$1L, x$1L, work)", lane)
          .addStatement("scatter(work[0], outputs, row + $L)", lane);
    }
    draft.add(method);
    draft.add(
        Draft.helper("advance", "Takes a step, or with no branch stays at a leaf.")
            .returns(long.class)
            .addParameter(long.class, "link")
            .addParameter(draft.vector(), "x")
            .addParameter(double.class, "guard")
            .addStatement("long done = link >> 63")
            .addStatement("return link & done | valueStep(link & ~done, x, guard) & ~done"));
  }

  private static void leaf(Draft draft, Tree tree) {
    draft
        .tables()
        .add(
            "MEMBERS",
            "The leaves' laws: 4 times a place in LAWS, 1 more after a min, 2 more after a max.",
            tree.members());
    draft.add(
        Draft.helper(
                "leaf", "Evaluates a max of mins of laws for each output; leaf 0 runs the tape.")
            .addParameter(int.class, "at")
            .addParameter(draft.vector(), "x")
            .addParameter(draft.matrix(), "work")
            .addCode(
                draft.code(
                    """
                    $real:T[] values = work[0];
                    if (at == 0) {
                      $system:T.arraycopy(x, 0, values, 0, INPUTS);
                      run(work);
                      return;
                    }
                    for (int output = 0; output < OUTPUTS; output++) {
                      int member = $tables:T.MEMBERS[at++];
                      $real:T least = law(member >> $bits:L, x);
                      $real:T most = $box:T.NEGATIVE_INFINITY;
                      while ((member & $output:L) == 0) {
                        if ((member & $term:L) != 0) {
                          most = $math:T.max(most, least);
                          least = $box:T.POSITIVE_INFINITY;
                        }
                        member = $tables:T.MEMBERS[at++];
                        least = $math:T.min(least, law(member >> $bits:L, x));
                      }
                      values[INPUTS + output] = $math:T.max(most, least);
                    }
                    """,
                    Map.of(
                        "bits", Tree.FLAG_BITS,
                        "term", Tree.ENDS_TERM,
                        "output", Tree.ENDS_OUTPUT))));
  }

  private static void law(Draft draft, Tree tree, int inputs) {
    draft
        .tables()
        .add("LAWS", "Each law's weights, then its constant.", tree.laws(), draft.precision());
    CodeBlock.Builder sum = CodeBlock.builder();
    for (int i = 0; i < inputs; i++) {
      double anchor = tree.anchor(i);
      String offset = (anchor < 0 ? " + " : " - ") + draft.literal(Math.abs(anchor));
      String x = anchor == 0 ? "x[" + i + "]" : "(x[" + i + "]" + offset + ")";
      sum.add("laws[at$L] * $L$W+ ", i == 0 ? "" : " + " + i, x);
    }
    draft.add(
        Draft.helper("law", "The value at x of the law at a place in LAWS.")
            .returns(draft.real())
            .addParameter(int.class, "at")
            .addParameter(draft.vector(), "x")
            .addStatement("$T laws = $T.LAWS", draft.vector(), draft.tables().name())
            .addStatement("return $Llaws[at + $L]", sum.build(), inputs));
  }
}
