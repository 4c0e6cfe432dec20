package dev.cpwl.compiler;

import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.Wants;
import dev.cpwl.codegen.exact.ExactCode;
import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.FinalBounds;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Realization;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.synthesis.Synthesis;
import java.math.RoundingMode;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What a function's network and its code compute. With a tolerance or cracks, they differ from the
 * function's text and from each other.
 *
 * <p>Code that evaluates a circuit is taken as it is. Any other is within its proved bound of the
 * cases, as the network is within its own, so it is within the sum of those of the network.
 */
final class Realizations {
  private static final int ERROR_DIGITS = 3;

  private Realizations() {}

  static Realization ofNetwork(Synthesis function) {
    return new Realization(Graph.of(function.circuit()), function.domain().condition());
  }

  /** The methods on floating-point numbers. If a search tree was built, they may use it. */
  static Realization ofCode(Synthesis function, CodeOptions options) {
    Program program = Wants.met(function::prove, options).program();
    ValueTree.Accuracy tree = program.treeAccuracy();
    double error = Math.max(bound(program), Math.max(tree.error(), tree.crackBound()));
    FinalBounds last = program.finalBounds();
    Realization code;
    if (error == 0 || options.form() == Form.RELU) {
      code = ofNetwork(function);
    } else if (program.valueTree().isPresent()) {
      code = nearNetwork(function, error).then(last.afterTree()::get);
    } else {
      Circuit circuit = program.circuit().orElseThrow();
      code =
          new Realization(Graph.of(circuit), program.domain().condition())
              .then(last.afterCircuit()::get);
    }
    return error == 0 ? code : withinRanges(code, program, options.outside());
  }

  /** The methods on decimals, which follow the cases where one holds. */
  static Realization ofDecimals(Synthesis function, Outside outside) {
    Program program = function.prove(ExactCode.wants(outside)).program();
    return bound(program) == 0
        ? ofNetwork(function)
        : withinRanges(nearNetwork(function, bound(program)), program, outside);
  }

  private static double bound(Program program) {
    return Math.max(program.errorBound(), program.crackBound());
  }

  private static Realization nearNetwork(Synthesis function, double error) {
    double own = Math.max(function.errorBound(), function.crackBound());
    BigFraction sum = BigFraction.from(error).add(BigFraction.from(own));
    return ofNetwork(function).within(Numbers.round(sum, ERROR_DIGITS, RoundingMode.CEILING));
  }

  private static Realization withinRanges(Realization code, Program program, Outside outside) {
    return outside == Outside.CLAMP
        ? code.then(output -> Bound.within(program.ranges().orElseThrow().get(output)))
        : code;
  }
}
