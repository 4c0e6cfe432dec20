package dev.cpwl.compiler;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.lowering.PartialDomain;
import dev.cpwl.parser.tables.Confinement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A function built in code, for {@link CpwlCompiler#compile(FunctionSpec)}. It is checked and
 * proved as one from a file is. Instances are immutable, and keep no reference to the arrays given.
 *
 * <p>A {@code double} stands for the shortest decimal that prints it, so {@code 0.1} is one tenth.
 * NaN, infinities and arrays of the wrong length throw {@link IllegalArgumentException}.
 */
public final class FunctionSpec {
  private final SpecHeader outline;
  private final int outputs;

  /** Adds the function to a graph of its inputs, and gives its outputs. */
  private final BiFunction<SpecHeader, ExpressionLowering, List<Affine>> body;

  private FunctionSpec(
      SpecHeader outline,
      int outputs,
      BiFunction<SpecHeader, ExpressionLowering, List<Affine>> body) {
    this.outline = outline;
    this.outputs = outputs;
    this.body = body;
  }

  /** A function with an expression per output. */
  public static FunctionSpec of(String name, int inputs, Expression... outputs) {
    List<Expression> results = results(inputs, outputs);
    return new FunctionSpec(
        SpecHeader.of(name, inputs),
        results.size(),
        (outline, lowering) -> lowering.lower(results, lowering.graph().inputs()));
  }

  /** The function that is {@code f[i] x + g[i]} for the first i with {@code a[i] x <= b[i]}. */
  public static FunctionSpec ofRegions(
      String name, int inputs, double[][][] a, double[][] b, double[][][] f, double[][] g) {
    List<List<Affine>> halfSpaces = halfSpaces(inputs, a, b);
    Doubles.checkLength("f", f.length, a.length);
    Doubles.checkLength("g", g.length, a.length);
    require(f[0].length > 0, "a function needs an output");
    List<Region> regions = new ArrayList<>();
    for (int i = 0; i < a.length; i++) {
      Doubles.checkLength("f[" + i + "]", f[i].length, f[0].length);
      regions.add(new Region(halfSpaces.get(i), Doubles.forms("f[" + i + "]", inputs, f[i], g[i])));
    }
    return new FunctionSpec(
        SpecHeader.of(name, inputs),
        f[0].length,
        (outline, lowering) -> outline.firstMatch(regions, lowering.graph()));
  }

  /**
   * A function that is affine on each piece {@code a[i] x <= b[i]}, and known only by its values.
   * Compiling calls {@code blackBox} at 2 * inputs + 1 points inside each piece, and takes the
   * simplest fractions that fit them within rounding as the piece's affine map.
   *
   * <p>It is <em>proved</em> that these affine maps join into a continuous function that equals the
   * network. It is <em>assumed</em> that the black box follows them away from the points probed.
   */
  public static FunctionSpec ofPieces(
      String name, int inputs, double[][][] a, double[][] b, ToDoubleFunction<double[]> blackBox) {
    List<List<Affine>> pieces = halfSpaces(inputs, a, b);
    Objects.requireNonNull(blackBox);
    return new FunctionSpec(
        SpecHeader.of(name, inputs),
        1,
        (outline, lowering) ->
            outline.firstMatch(Probe.regions(outline, pieces, blackBox), lowering.graph()));
  }

  /**
   * The function on the same domain whose outputs are expressions of this one's: {@code input(i)}
   * stands for output i. That is how the result of {@link #ofRegions} is clamped or scaled.
   */
  public FunctionSpec andThen(Expression... newOutputs) {
    List<Expression> results = results(outputs, newOutputs);
    return new FunctionSpec(
        outline,
        results.size(),
        (last, lowering) -> lowering.lower(results, body.apply(last, lowering)));
  }

  /** Makes the inputs scalars with these names, in place of the vector {@code x}. */
  public FunctionSpec withInputNames(String... names) {
    Doubles.checkLength("names", names.length, outline.inputs());
    require(Stream.of(names).distinct().count() == names.length, "two inputs have the same name");
    List<Signature.Parameter> parameters =
        Stream.of(names)
            .map(name -> new Signature.Parameter(SpecHeader.checkName(name), 1, false))
            .toList();
    return with(
        parameters, outline.halfSpaces(), outline.tolerance(), outline.cracks(), outline.partial());
  }

  /** Limits the function to {@code a x <= b}, as {@code domain} does. */
  public FunctionSpec withDomain(double[][] a, double[] b) {
    List<Affine> halfSpaces = Doubles.halfSpaces("a", outline.inputs(), a, b);
    return with(
        outline.parameters(), halfSpaces, outline.tolerance(), outline.cracks(), outline.partial());
  }

  /** Allows for rounded coefficients, as {@code tolerance} does. */
  public FunctionSpec withTolerance(double tolerance) {
    require(tolerance >= 0, "a tolerance must be at least 0, not " + tolerance);
    return with(
        outline.parameters(),
        outline.halfSpaces(),
        Doubles.exact(tolerance),
        outline.cracks(),
        outline.partial());
  }

  /**
   * Sets how far an uncovered point may be from a region, as {@code cracks} does: one distance, or
   * one for each input. Without this, it is the tolerance.
   */
  public FunctionSpec withCracks(double... widths) {
    if (widths.length != 1) {
      Doubles.checkLength("widths", widths.length, outline.inputs());
    }
    List<BigFraction> each = new ArrayList<>();
    for (int input = 0; input < outline.inputs(); input++) {
      double width = widths[widths.length == 1 ? 0 : input];
      require(width >= 0, "a crack's width must be at least 0, not " + width);
      each.add(Doubles.exact(width));
    }
    return with(
        outline.parameters(),
        outline.halfSpaces(),
        outline.tolerance(),
        Optional.of(each),
        outline.partial());
  }

  /**
   * Limits the domain to the union of the regions or pieces, as {@code otherwise -> undefined}
   * does. Without this, they must cover the domain.
   */
  public FunctionSpec withUndefinedElsewhere() {
    return with(
        outline.parameters(), outline.halfSpaces(), outline.tolerance(), outline.cracks(), true);
  }

  Span span() {
    return outline.span();
  }

  Definition definition() {
    ExpressionLowering lowering = new ExpressionLowering(outline.inputs(), span());
    Confinement.Lifted result = lowering.confinement().lift(body.apply(outline, lowering));
    Graph graph = PartialDomain.settle(lowering.graph().graph(result.outputs()));
    return outline.define(graph).narrowed(result.halfSpaces(), span());
  }

  /** Whether it has one input and one output. */
  boolean isCurve() {
    return outline.inputs() == 1 && outputs == 1;
  }

  private FunctionSpec with(
      List<Signature.Parameter> parameters,
      List<Affine> halfSpaces,
      BigFraction tolerance,
      Optional<List<BigFraction>> cracks,
      boolean partial) {
    return new FunctionSpec(
        new SpecHeader(outline.name(), parameters, halfSpaces, tolerance, cracks, partial),
        outputs,
        body);
  }

  private static List<Expression> results(int inputs, Expression[] outputs) {
    require(outputs.length > 0, "a function needs an output");
    for (Expression result : outputs) {
      require(result.inputs <= inputs, "input " + (result.inputs - 1) + " is read, of " + inputs);
    }
    return List.of(outputs);
  }

  private static List<List<Affine>> halfSpaces(int inputs, double[][][] a, double[][] b) {
    require(a.length > 0, "a function needs a region");
    Doubles.checkLength("b", b.length, a.length);
    return IntStream.range(0, a.length)
        .mapToObj(i -> Doubles.halfSpaces("a[" + i + "]", inputs, a[i], b[i]))
        .toList();
  }

  private static void require(boolean condition, String message) {
    if (!condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
