package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Type;
import java.util.List;

/** The code that evaluates one point, which can be written into any routine. */
public interface PointKernel {
  /** The lengths of the arrays that it works in. */
  List<Integer> scratch();

  /** Appends the code to a routine. Every input is read before any output is delivered. */
  void write(RoutineBuilder code, Ports ports, List<Expr> scratch);

  /** Code that appends itself to a routine. */
  interface Writer {
    void write(RoutineBuilder code, Ports ports, List<Expr> scratch);
  }

  static PointKernel of(List<Integer> lengths, Writer writer) {
    return new PointKernel() {
      @Override
      public List<Integer> scratch() {
        return lengths;
      }

      @Override
      public void write(RoutineBuilder code, Ports ports, List<Expr> scratch) {
        writer.write(code, ports, scratch);
      }
    };
  }

  /** Adds a parameter for each array of scratch. */
  default List<Expr> takeScratch(RoutineBuilder code) {
    return scratch().stream().<Expr>map(length -> code.parameter("work", Type.REALS)).toList();
  }
}
