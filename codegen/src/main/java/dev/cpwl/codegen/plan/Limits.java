package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.GridTable;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Set;

/** The limits on the size of a generated class. Each is checked before the work that it bounds. */
final class Limits {
  /** The most hidden neurons that are evaluated one by one. */
  static final long NEURONS = 1_000_000;

  /** The most operands, taking every sum, max, min and point of a curve or grid together. */
  static final long OPERANDS = 4_000_000;

  /** The most coefficients in the domain's half-spaces. */
  static final long HALF_SPACE_COEFFICIENTS = 8_000_000;

  private Limits() {}

  static void checkNeurons(Program program) {
    check(program.hiddenNeurons(), NEURONS, "neurons for --form relu", "use --form auto", program);
  }

  static void checkOperands(Circuit circuit, Program program) {
    Set<Affine> forms = new HashSet<>(circuit.outputs());
    Set<Polyline> lines = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<GridTable> grids = new HashSet<>();
    long operands = 0;
    for (Gate gate : circuit.gates()) {
      operands += gate.operands().size();
      forms.addAll(gate.operands());
      if (gate instanceof Curve curve && lines.add(curve.line())) {
        operands += curve.line().size();
      } else if (gate instanceof Grid grid && grids.add(grid.table())) {
        operands += grid.table().values().size();
      }
    }
    operands += forms.stream().mapToLong(Affine::size).filter(size -> size > 1).sum();
    String remedy = "use --method optimized and --form auto, or split the function";
    check(operands, OPERANDS, "operands", remedy, program);
  }

  static void checkHalfSpaces(long coefficients, Program program) {
    String remedy = "describe the domain with fewer comparisons";
    check(coefficients, HALF_SPACE_COEFFICIENTS, "coefficients for its domain", remedy, program);
  }

  private static void check(long size, long limit, String what, String remedy, Program program) {
    if (size > limit) {
      Signature signature = program.signature();
      String message =
          String.format(
              Locale.ROOT,
              "the class for '%s' would have %,d %s, and the limit is %,d",
              signature.name(),
              size,
              what,
              limit);
      throw new CpwlException(
          Diagnostic.error(Code.SIZE_LIMIT, signature.span(), message).withRemedy(remedy));
    }
  }
}
