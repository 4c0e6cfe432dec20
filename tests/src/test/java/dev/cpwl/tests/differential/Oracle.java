package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.evaluators.Evaluators;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.runtime.Evaluator;
import dev.cpwl.synthesis.Synthesis;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Holds all that the compiler makes of a sample against the exact interpreter, which reads the
 * program as it was written. Each check throws an {@link AssertionError}.
 */
final class Oracle {
  /** The rounding allowed in doubles, as a share of the largest value. */
  private static final double ROUNDING = 1e-9;

  private static final CpwlCompiler COMPILER =
      new CpwlCompiler().withThreads(1).withTimeLimit(Duration.ofMinutes(1));

  private final Sample sample;
  private final Definition definition;

  /** The exact outputs at each of the sample's points where the function is defined. */
  private final Map<List<BigFraction>, List<BigFraction>> values = new LinkedHashMap<>();

  Oracle(Sample sample) {
    this.sample = sample;
    this.definition = COMPILER.parse(sample.text()).definition(Optional.empty());
    if (sample.refusal().isEmpty()) {
      sample
          .points()
          .forEach(point -> expected(point).ifPresent(exact -> values.put(point, exact)));
    }
  }

  /** Checks both methods, with one form of code run by the code generator's own interpreter. */
  void check(Form form) {
    if (sample.refusal().isPresent()) {
      Arrays.stream(Method.values())
          .forEach(method -> checkRefusal(method, sample.refusal().get()));
      return;
    }
    Synthesis paper = checked(Method.PAPER, form);
    Synthesis optimized = checked(Method.OPTIMIZED, form);
    checkTheorem1(paper.statistics());
    assertThat(optimized.statistics().hiddenNeurons())
        .as("the optimized network's neurons")
        .isLessThanOrEqualTo(paper.statistics().hiddenNeurons());
  }

  /** Checks the class that javac makes, called singly and in a batch. */
  void checkClass(Method method, Form form) {
    CompiledFunction function = COMPILER.withMethod(method).withForm(form).compile(sample.text());
    Evaluator evaluator = function.evaluator();
    String what = method + " " + form;
    checkDoubles(
        what + " class", function.synthesis(), evaluator::evaluateInto, evaluator::inDomain);
    BiConsumer<double[], double[]> batch =
        (x, y) -> {
          double[][] columns = new double[y.length][1];
          evaluator.evaluateBatch(
              Arrays.stream(x).mapToObj(value -> new double[] {value}).toArray(double[][]::new),
              columns,
              0,
              1);
          Arrays.setAll(y, output -> columns[output][0]);
        };
    checkDoubles(what + " batch", function.synthesis(), batch, evaluator::inDomain);
  }

  private void checkRefusal(Method method, Code code) {
    assertThatThrownBy(() -> synthesize(method), "%s must refuse a %s", method, code)
        .isInstanceOfSatisfying(
            CpwlException.class,
            refusal -> {
              List<Diagnostic> errors =
                  refusal.diagnostics().stream().filter(Diagnostic::isError).toList();
              assertThat(errors)
                  .as("%s's errors", method)
                  .extracting(Diagnostic::code)
                  .containsOnly(code);
              List<BigFraction> witness = errors.get(0).witness();
              assertThat(witness).as("the witness").hasSize(definition.graph().inputs());
              assertThat(isInsideWalls(witness)).as("the witness is in the domain").isTrue();
              if (code == Code.GAP) {
                assertThat(expected(witness)).as("the value in the gap").isEmpty();
              }
            });
  }

  private Synthesis synthesize(Method method) {
    return Synthesis.of(definition, COMPILER.withMethod(method).settings());
  }

  private Synthesis checked(Method method, Form form) {
    Synthesis program = synthesize(method);
    assertThat(program.errorBound())
        .as("%s error bound", method)
        .isLessThanOrEqualTo(Numbers.roundUp(definition.tolerance()));
    assertThat(program.network().layerWidths())
        .as("%s widths", method)
        .isEqualTo(program.layerWidths());
    checkExactly(method + " network", program, program.network()::evaluate);
    checkExactly(method + " circuit", program, program.circuit()::evaluate);
    Evaluator plan = Evaluators.interpreted(program, form);
    checkDoubles(method + " " + form + " plan", program, plan::evaluateInto, plan::inDomain);
    return program;
  }

  private static void checkTheorem1(Statistics statistics) {
    List<List<Statistics.Bound>> theorems = statistics.listing().orElseThrow().theorems();
    int layers = statistics.layerWidths().size() - 1;
    long allowed = 0;
    for (List<Statistics.Bound> bounds : theorems) {
      // An affine output needs no neuron of its own, but two for each layer of the others.
      allowed += Math.max(bounds.get(0).hiddenNeurons().longValueExact(), 2L * (layers - 1));
    }
    assertThat(statistics.hiddenNeurons())
        .as("neurons beside Theorem 1")
        .isLessThanOrEqualTo(allowed);
    assertThat(theorems)
        .as("layers beside Theorem 1")
        .anyMatch(bounds -> layers <= bounds.get(0).layers());
  }

  private void checkExactly(
      String what, Program program, UnaryOperator<List<BigFraction>> function) {
    BigFraction allowed = BigFraction.from(program.errorBound());
    values.forEach(
        (point, expected) -> {
          List<BigFraction> actual = function.apply(point);
          for (int output = 0; output < expected.size(); output++) {
            assertThat(actual.get(output).subtract(expected.get(output)).abs())
                .as("the error of the %s at %s", what, point)
                .isLessThanOrEqualTo(allowed);
          }
        });
  }

  private void checkDoubles(
      String what,
      Program program,
      BiConsumer<double[], double[]> function,
      Predicate<double[]> domain) {
    double largest =
        values.values().stream()
            .flatMap(List::stream)
            .mapToDouble(value -> Math.abs(value.doubleValue()))
            .reduce(10 * sample.magnitude(), Math::max);
    values.forEach(
        (point, expected) -> {
          double[] x = point.stream().mapToDouble(BigFraction::doubleValue).toArray();
          double[] y = new double[expected.size()];
          function.accept(x, y);
          assertThat(domain.test(x)).as("inDomain of the %s at %s", what, point).isTrue();
          for (int output = 0; output < y.length; output++) {
            assertThat(y[output])
                .as("the value of the %s at %s", what, point)
                .isCloseTo(
                    expected.get(output).doubleValue(),
                    within(program.treeErrorBound() + ROUNDING * largest));
          }
        });
  }

  private Optional<List<BigFraction>> expected(List<BigFraction> point) {
    return isInsideWalls(point)
        ? Interpreter.evaluate(definition.graph(), point)
        : Optional.empty();
  }

  private boolean isInsideWalls(List<BigFraction> point) {
    return definition.walls().stream().allMatch(wall -> wall.evaluate(point::get).signum() <= 0);
  }
}
