package dev.cpwl.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.cpwl.compiler.CompiledFunction;
import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.compiler.JavaSource;
import dev.cpwl.compiler.NetworkStatistics;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Method;
import dev.cpwl.model.Network;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.runtime.Evaluator;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Holds what the compiler makes of a sample to the guarantee: the verdict, and at each point the
 * bounds that the compiler itself reports. Each check throws an {@link AssertionError}.
 */
final class Oracle {
  /** The rounding allowed where no bound on it is reported, as a share of the largest value. */
  private static final double ROUNDING = 1e-9;

  private static final Set<Code> WITNESSED = EnumSet.of(Code.GAP, Code.JUMP, Code.OUTSIDE_DOMAIN);

  private final Sample sample;
  private final Trial trial;
  private final Map<List<BigFraction>, Promise> promises = new HashMap<>();

  Oracle(Sample sample, Trial trial) {
    this.sample = sample;
    this.trial = trial;
  }

  /** Checks the verdict and, unless that is a refusal, the network and the code. */
  Optional<CompiledFunction> check() {
    Optional<CompiledFunction> compiled = verdict();
    compiled.ifPresent(
        function -> {
          checkSize(function.statistics());
          checkNetwork(function.network(), function.statistics());
          checkCode(function.evaluator(), function.javaSource());
          if (trial.outside() == Outside.NAN) {
            checkExact(function);
          }
        });
    return compiled;
  }

  private Optional<CompiledFunction> verdict() {
    CompiledFunction function;
    try {
      function = trial.compiler().compile(sample.text());
    } catch (CpwlException refusal) {
      refusal.diagnostics().stream().filter(Diagnostic::isError).forEach(this::checkError);
      return Optional.empty();
    }
    assertThat(sample.verdict().refusals())
        .as("it compiles, though it must be refused")
        .matches(codes -> sample.verdict().accepts());
    return Optional.of(function);
  }

  private void checkError(Diagnostic error) {
    if (error.code() == Code.DEPTH_LIMIT && sample.verdict().accepts()) {
      assertThat(trial.maxLayers().orElseThrow()).as("%s", error).isLessThan(promisedLayers());
      return;
    }
    assertThat(error.code()).as("%s", error).isIn(sample.verdict().refusals());
    if (!WITNESSED.contains(error.code())) {
      return;
    }
    assertThat(error.witness())
        .as("the witness of %s", error)
        .hasSameSizeAs(sample.points().get(0));
    Promise promise = promiseAt(error.witness());
    assertThat(promise.place()).as("the witness of %s", error).isNotEqualTo(Promise.Place.OUTSIDE);
    if (error.code() == Code.GAP) {
      assertThat(promise.values()).as("the values at the witness of %s", error).isEmpty();
    }
  }

  /** An exact function of one or two inputs on a convex domain needs as many hidden layers. */
  private int promisedLayers() {
    int inputs = sample.points().get(0).size();
    boolean plain = sample.tolerance().signum() == 0 && !sample.text().contains("undefined");
    return plain && inputs <= 2 && trial.method() == Method.OPTIMIZED
        ? inputs + 1
        : CpwlCompiler.ANY_DEPTH;
  }

  /** The user's limit, or else Theorem 1: for several outputs, the sum of the neurons. */
  private void checkSize(NetworkStatistics size) {
    List<Integer> widths = size.layerWidths();
    trial
        .maxLayers()
        .ifPresent(most -> assertThat(widths.size() - 1).as("layers").isLessThanOrEqualTo(most));
    if (trial.maxLayers().isPresent() || size.pieces().isEmpty()) {
      return;
    }
    long pieces = size.pieces().orElseThrow();
    long log = Long.SIZE - Long.numberOfLeadingZeros(pieces - 1);
    long neurons = ((3L << log) + 2 * log - 3) * pieces + (3L << log) - 2 * log - 3;
    assertThat(widths.size() - 1L).as("layers beside Theorem 1").isLessThanOrEqualTo(2 * log + 1);
    assertThat(size.hiddenNeurons())
        .as("neurons beside Theorem 1")
        .isLessThanOrEqualTo(neurons * widths.get(widths.size() - 1));
  }

  private void checkNetwork(Network network, NetworkStatistics reported) {
    assertThat(network.layerWidths()).as("the widths").isEqualTo(reported.layerWidths());
    BigFraction bound = withinTolerance(reported.errorBound());
    for (List<BigFraction> point : sample.points()) {
      Promise promise = promiseAt(point);
      assertThat(promise.place())
          .as("it compiles, with a gap at %s", point)
          .isNotEqualTo(Promise.Place.GAP);
      if (promise.place() == Promise.Place.INSIDE) {
        checkValue(
            "network",
            point,
            promise,
            network.evaluate(point),
            boundAt(promise, bound, reported.crackBound()));
      }
    }
  }

  /** Checks an evaluator at the doubles nearest to each point. */
  void checkCode(Evaluator code, JavaSource reported) {
    BigFraction bound = withinTolerance(reported.errorBound());
    BigFraction loose = BigFraction.from(ROUNDING * magnitude());
    OptionalDouble rounding = reported.roundingBound();
    for (List<BigFraction> point : sample.points()) {
      double[] x = point.stream().mapToDouble(BigFraction::doubleValue).toArray();
      double[] y = code.evaluate(x);
      assertThat(batch(code, x)).as("the batch at %s", point).isEqualTo(y);
      Promise meant = promiseAt(point);
      if (!meant.place().isAtEdge()) {
        assertThat(code.inDomain(x))
            .as("inDomain at %s", point)
            .isEqualTo(meant.place() == Promise.Place.INSIDE);
      }
      Promise given = promiseAt(exactly(x));
      if (given.place() == Promise.Place.INSIDE && rounding.isPresent()) {
        checkValue(
            "code",
            point,
            given,
            exactly(y),
            boundAt(given, bound, reported.crackBound())
                .add(BigFraction.from(rounding.getAsDouble())));
      }
      if (code.inDomain(x)) {
        Promise near = given.values().isEmpty() ? meant : given;
        checkValue(
            "code",
            point,
            near,
            exactly(y),
            boundAt(near, bound, reported.crackBound()).add(loose));
      }
    }
  }

  /**
   * Off the cases, a result keeps to the reported crack bound. However large that is, it also
   * follows the cases nearby, which are within the tolerance of each other across a crack.
   */
  private BigFraction boundAt(Promise promise, BigFraction inCases, double crackBound) {
    return promise
        .crack()
        .map(
            rise ->
                Numbers.min(
                    BigFraction.from(crackBound),
                    inCases.add(sample.tolerance()).add(rise.multiply(2))))
        .orElse(inCases);
  }

  /** Exact evaluation has a value just where the code has, away from the edge of the domain. */
  private void checkExact(CompiledFunction function) {
    for (List<BigFraction> point : sample.points()) {
      Promise promise = promiseAt(point);
      boolean inside = function.valueAt(point).isPresent();
      if (!promise.place().isAtEdge()) {
        assertThat(inside)
            .as("eval at %s", point)
            .isEqualTo(promise.place() == Promise.Place.INSIDE);
      } else if (inside && promise.place() == Promise.Place.FRINGE) {
        assertThat(promise.values()).as("the cases within a crack of %s", point).isNotEmpty();
      }
    }
  }

  private static double[] batch(Evaluator code, double[] x) {
    double[][] columns = new double[code.outputs()][1];
    code.evaluateBatch(
        Arrays.stream(x).mapToObj(value -> new double[] {value}).toArray(double[][]::new),
        columns,
        0,
        1);
    return Arrays.stream(columns).mapToDouble(column -> column[0]).toArray();
  }

  private static void checkValue(
      String what,
      List<BigFraction> point,
      Promise promise,
      List<BigFraction> result,
      BigFraction bound) {
    BigFraction error = promise.errorOf(result);
    if (error.compareTo(bound) > 0) {
      fail(
          "%s, the %s is off by %s where %s is allowed, at %s",
          promise.place(), what, error.doubleValue(), bound.doubleValue(), point);
    }
  }

  private BigFraction withinTolerance(double reported) {
    assertThat(reported)
        .as("the reported bound")
        .isBetween(0.0, Numbers.roundUp(sample.tolerance()));
    return BigFraction.from(reported);
  }

  private double magnitude() {
    return sample.points().stream()
        .flatMap(point -> promiseAt(point).values().stream())
        .flatMap(List::stream)
        .mapToDouble(value -> Math.abs(value.doubleValue()))
        .reduce(10 * sample.magnitude(), Math::max);
  }

  private Promise promiseAt(List<BigFraction> point) {
    return promises.computeIfAbsent(point, sample.promises());
  }

  private static List<BigFraction> exactly(double[] values) {
    return Arrays.stream(values).mapToObj(BigFraction::from).toList();
  }
}
