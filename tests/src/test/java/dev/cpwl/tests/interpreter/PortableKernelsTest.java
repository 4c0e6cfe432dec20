package dev.cpwl.tests.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Proved;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.codegen.Wants;
import dev.cpwl.codegen.bytecode.LoadedEvaluator;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.Form;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.runtime.Evaluator;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kernels that C is printed from keep their loops' bounds, and give the bits of the JVM's. */
class PortableKernelsTest {
  @ParameterizedTest
  @CsvSource({"3, 4", "5, 300", "18, 90"})
  void perceptronsOfEverySize(int inputs, int width) {
    Random random = new Random(inputs);
    String text =
        "function f(x[%d]) { domain -1 <= x <= 1; return %s * relu(%s * relu(%s * x)); }"
            .formatted(
                inputs,
                matrix(2, 70, random),
                matrix(70, width, random),
                matrix(width, inputs, random));
    CodeOptions options = CodeOptions.of(Form.FUSED, Precision.DOUBLE, Outside.NAN);
    Proved proved = Wants.met(new CpwlCompiler().compile(text).synthesis()::prove, options);
    Evaluator jvm = LoadedEvaluator.of(proved, options);
    PlanInterpreter portable = PlanInterpreter.of(proved, options);
    double[] y = new double[2];
    for (int point = 0; point < 20; point++) {
      double[] x = random.doubles(inputs, -1.05, 1.05).toArray();
      portable.evaluateInto(x, y);
      assertThat(y).isEqualTo(jvm.evaluate(x));
    }
  }

  private static String matrix(int rows, int columns, Random random) {
    return Stream.generate(() -> random.ints(columns, -9, 10).boxed().toList())
        .limit(rows)
        .toList()
        .toString();
  }
}
