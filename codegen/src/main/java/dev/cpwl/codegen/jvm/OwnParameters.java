package dev.cpwl.codegen.jvm;

import dev.cpwl.codegen.kernel.PassedPoint;
import dev.cpwl.codegen.kernel.PointKernel;
import dev.cpwl.codegen.kernel.Ports;
import dev.cpwl.codegen.loop.Entry;
import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An entry that takes a function's own parameters, and returns its only output or a named one. */
final class OwnParameters {
  /** A method's parameters may take 255 words, and a double takes two. */
  private static final int MAX_PARAMETERS = 127;

  private final Signature signature;
  private final Entry entry;

  private OwnParameters(Signature signature, PointKernel point, RoutineBuilder code) {
    this.signature = signature;
    List<Expr.Local> parameters =
        signature.parameters().stream()
            .map(p -> code.parameter(p.name(), p.vector() ? Type.CONST_REALS : Type.REAL))
            .toList();
    point.write(code, ports(code, parameters), point.takeScratch(code));
    entry = new Entry(code.build(), point.scratch());
  }

  /** Writes a kernel of one output into an empty routine, if the parameters fit a Java method. */
  static Optional<OwnParameters> of(Signature signature, PointKernel point, RoutineBuilder code) {
    int words =
        point.scratch().size()
            + signature.parameters().stream().mapToInt(p -> p.vector() ? 1 : 2).sum();
    return signature.parameters().size() > MAX_PARAMETERS || words > 2 * MAX_PARAMETERS + 1
        ? Optional.empty()
        : Optional.of(new OwnParameters(signature, point, code));
  }

  Entry entry() {
    return entry;
  }

  /** A kernel that calls this entry, if that is as quick as a copy of its code. */
  Optional<PointKernel> caller() {
    if (!entry.scratch().isEmpty()
        || !PassedPoint.isSpread(signature.inputs())
        || signature.parameters().stream().anyMatch(Signature.Parameter::vector)) {
      return Optional.empty();
    }
    return Optional.of(
        PointKernel.of(
            List.of(),
            (code, ports, scratch) ->
                ports.output(
                    Expr.of(0),
                    entry
                        .routine()
                        .call(PassedPoint.spread(signature.inputs(), ports::input).arguments()))));
  }

  private Ports ports(RoutineBuilder code, List<Expr.Local> parameters) {
    List<Expr> inputs = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Expr parameter = parameters.get(i);
      IntStream.range(0, signature.parameters().get(i).size())
          .forEach(k -> inputs.add(parameter.type().isArray() ? parameter.at(k) : parameter));
    }
    return new Ports() {
      @Override
      public Expr input(int index) {
        return inputs.get(index);
      }

      @Override
      public void copyInputs(Expr array) {
        for (int i = 0, at = 0;
            i < parameters.size();
            at += signature.parameters().get(i++).size()) {
          Expr parameter = parameters.get(i);
          if (parameter.type().isArray()) {
            code.copy(
                parameter,
                Expr.of(0),
                array,
                Expr.of(at),
                Expr.of(signature.parameters().get(i).size()));
          } else {
            code.store(array, Expr.of(at), parameter);
          }
        }
      }

      @Override
      public void output(Expr index, Expr value) {
        code.give(value);
      }
    };
  }
}
