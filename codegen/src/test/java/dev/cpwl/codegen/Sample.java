package dev.cpwl.codegen;

import dev.cpwl.check.Proved;
import dev.cpwl.check.Vouching;
import dev.cpwl.check.circuits.SourceBounds;
import dev.cpwl.codegen.bytecode.LoadedEvaluator;
import dev.cpwl.codegen.java.JavaGenerator;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Network;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.model.ir.Walk;
import dev.cpwl.runtime.Evaluator;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A program put together by hand. */
record Sample(
    Signature signature,
    Domain domain,
    Circuit circuit,
    Optional<Network> layers,
    Optional<ValueTree> valueTree,
    PlaneTree<List<List<Affine>>> regionTree) {

  /** The function {@code f(x[n])} on all of space. */
  static Sample of(Circuit circuit) {
    int outputs = circuit.outputs().size();
    List<Signature.Parameter> x = List.of(new Signature.Parameter("x", circuit.inputs(), true));
    return new Sample(
        new Signature("", "f", "", x, outputs, outputs > 1, Span.ofFile("f.cpwl")),
        new Domain(List.of(), List.of(), Collections.nCopies(circuit.inputs(), Interval.ALL)),
        circuit,
        Optional.empty(),
        Optional.empty(),
        DomainTest.EVERYWHERE);
  }

  static Sample of(Polyline line) {
    GraphBuilder builder = new GraphBuilder(1);
    return of(builder.circuit(List.of(builder.add(new Curve(Affine.ofVariable(0), line)))));
  }

  static BigFraction number(String decimal) {
    return Numbers.of(new BigDecimal(decimal));
  }

  /** The form with some weights and, last, a constant. */
  static Affine form(String... decimals) {
    List<BigFraction> numbers = Arrays.stream(decimals).map(Sample::number).toList();
    return Affine.of(numbers.subList(0, decimals.length - 1), numbers.get(decimals.length - 1));
  }

  Sample named(String packageName, String name, String doc, String... scalars) {
    List<Signature.Parameter> parameters =
        Arrays.stream(scalars).map(scalar -> new Signature.Parameter(scalar, 1, false)).toList();
    Signature renamed =
        new Signature(
            packageName,
            name,
            doc,
            parameters,
            signature.outputs(),
            signature.vectorResult(),
            signature.span());
    return with(renamed);
  }

  /** The same with a name for each output. */
  Sample giving(String... names) {
    return with(
        new Signature(
            signature.packageName(),
            signature.name(),
            signature.doc(),
            signature.parameters(),
            signature.outputs(),
            true,
            signature.span(),
            List.of(names),
            signature.origin()));
  }

  Sample with(Signature other) {
    return new Sample(other, domain, circuit, layers, valueTree, regionTree);
  }

  /** The same, where each input is between two numbers. */
  Sample within(double low, double high) {
    Interval range = Interval.of(BigFraction.from(low), BigFraction.from(high));
    List<Interval> box = Collections.nCopies(circuit.inputs(), range);
    List<Affine> halfSpaces =
        Samples.inputs(box.size()).stream().flatMap(x -> range.halfSpacesOf(x).stream()).toList();
    return on(new Domain(halfSpaces, List.of(), box), regionTree);
  }

  Sample on(Domain other, PlaneTree<List<List<Affine>>> search) {
    return new Sample(signature, other, circuit, layers, valueTree, search);
  }

  Sample with(Network network) {
    return new Sample(signature, domain, circuit, Optional.of(network), valueTree, regionTree);
  }

  Sample with(ValueTree tree) {
    return new Sample(signature, domain, circuit, layers, Optional.of(tree), regionTree);
  }

  double[] exact(double[] x) {
    return circuit.evaluate(Arrays.stream(x).mapToObj(BigFraction::from).toList()).stream()
        .mapToDouble(BigFraction::doubleValue)
        .toArray();
  }

  /** How far the worst of some outputs is from the exact one. */
  double error(double[] x, double[] y) {
    List<BigFraction> exact =
        circuit.evaluate(Arrays.stream(x).mapToObj(BigFraction::from).toList());
    return IntStream.range(0, y.length)
        .mapToDouble(i -> exact.get(i).subtract(BigFraction.from(y[i])).abs().doubleValue())
        .max()
        .orElseThrow();
  }

  /** The program, with its trees walked in a precision. Its outputs range from -1 to 1. */
  Proved proved(Precision precision) {
    Walk atZero = new Walk(precision, Collections.nCopies(circuit.inputs(), 0.0));
    List<Interval> ranges =
        Collections.nCopies(
            signature.outputs(), Interval.of(BigFraction.ONE.negate(), BigFraction.ONE));
    return Vouching.forProgram(
        new Program(
            new Definition(
                signature,
                Graph.of(circuit),
                domain.halfSpaces(),
                signature.span(),
                BigFraction.ZERO),
            domain,
            0,
            0,
            ValueTree.Accuracy.EXACT,
            layers.map(Network::layerWidths).orElse(List.of(circuit.inputs(), signature.outputs())),
            Set.of(ProgramPart.values()),
            Optional.of(circuit),
            layers,
            valueTree.map(
                tree ->
                    new ValueTree(
                        new Walk(precision, tree.walk().origin()), tree.root(), tree.clamps())),
            SourceBounds.of(Graph.of(circuit), Optional.of(circuit)),
            Optional.of(new DomainTest(atZero, domain.halfSpaces(), regionTree)),
            Optional.of(ranges)));
  }

  Blueprint planned(CodeOptions options) {
    return Blueprint.of(proved(options.precision()), options);
  }

  Printout printed(CodeOptions options) {
    return JavaGenerator.generate(proved(options.precision()), options, List.of());
  }

  Evaluator loaded(CodeOptions options) {
    return LoadedEvaluator.of(proved(options.precision()), options);
  }
}
