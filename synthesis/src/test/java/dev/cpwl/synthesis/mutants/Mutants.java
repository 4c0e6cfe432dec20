package dev.cpwl.synthesis.mutants;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Copies of a value, each with one thing changed. */
public final class Mutants {
  /** Far less than doubles can tell. */
  public static final BigFraction TINY = BigFraction.of(10).pow(-40);

  private Mutants() {}

  public static <T> List<T> replaced(List<T> list, int index, T element) {
    List<T> copy = new ArrayList<>(list);
    copy.set(index, element);
    return copy;
  }

  /** A list with one element spoilt. */
  public static <T> Stream<List<T>> each(List<T> list, Function<T, Stream<T>> spoil) {
    return IntStream.range(0, list.size())
        .boxed()
        .flatMap(
            i ->
                spoil
                    .apply(list.get(i))
                    .filter(spoilt -> !spoilt.equals(list.get(i)))
                    .map(spoilt -> replaced(list, i, spoilt)));
  }

  /** A list with one element lost. */
  public static <T> Stream<List<T>> shorter(List<T> list) {
    return IntStream.range(0, list.size())
        .mapToObj(i -> Stream.concat(list.stream().limit(i), list.stream().skip(i + 1)).toList());
  }

  /** A form that is shifted a little or by 1, negated, or has a term changed or lost. */
  public static Stream<Affine> of(Affine form) {
    return Stream.concat(
        Stream.of(form.plus(TINY), form.plus(BigFraction.of(-1)), form.negate()),
        form.variables()
            .skip(Math.max(0, form.size() - 3))
            .boxed()
            .flatMap(
                variable ->
                    Stream.of(TINY, form.weightOf(variable).negate())
                        .map(by -> form.plus(Affine.ofVariable(variable).times(by)))));
  }

  public static Stream<Region> of(Region region) {
    return Stream.concat(
        Stream.concat(each(region.halfSpaces(), Mutants::of), shorter(region.halfSpaces()))
            .map(halfSpaces -> new Region(halfSpaces, region.maps())),
        each(region.maps(), Mutants::of).map(maps -> new Region(region.halfSpaces(), maps)));
  }

  public static Stream<Circuit> of(Circuit circuit) {
    return Stream.concat(
        each(circuit.gates(), Mutants::of)
            .map(gates -> new Circuit(circuit.inputs(), gates, circuit.outputs())),
        each(circuit.outputs(), Mutants::of)
            .map(outputs -> new Circuit(circuit.inputs(), circuit.gates(), outputs)));
  }

  /**
   * A function with a weight, a bound or a strictness changed, or with an inequality or a case
   * lost.
   */
  public static Stream<Definition> of(Definition function) {
    Graph graph = function.graph();
    int inputs = graph.inputs();
    Stream<Graph> graphs =
        Stream.of(
                each(graph.nodes(), Mutants::ofNode)
                    .map(nodes -> new Graph(inputs, nodes, graph.branchings(), graph.outputs())),
                each(graph.branchings(), Mutants::of)
                    .map(cases -> new Graph(inputs, graph.nodes(), cases, graph.outputs())),
                each(graph.outputs(), output -> of(output).filter(form -> !form.isConstant()))
                    .map(outputs -> new Graph(inputs, graph.nodes(), graph.branchings(), outputs)))
            .flatMap(all -> all);
    return Stream.concat(
        graphs.map(function::withGraph),
        shorter(function.halfSpaces()).map(function::withHalfSpaces));
  }

  /** An interval with an end moved a little or by 1, or given one where it had none. */
  public static Stream<Interval> of(Interval range) {
    return Stream.concat(
        ends(range.low(), -1000).map(low -> new Interval(Optional.of(low), range.high())),
        ends(range.high(), 1000).map(high -> new Interval(range.low(), Optional.of(high))));
  }

  private static Stream<BigFraction> ends(Optional<BigFraction> end, int far) {
    return end.map(x -> Stream.of(x.add(TINY), x.subtract(TINY), x.add(1), x.subtract(1)))
        .orElseGet(() -> Stream.of(BigFraction.of(far)));
  }

  private static Stream<Node> ofNode(Node node) {
    return node instanceof Pick pick
        ? each(pick.values(), Mutants::of).map(values -> new Pick(pick.branching(), values))
        : of((Gate) node).map(Node.class::cast);
  }

  private static Stream<Branching> of(Branching cases) {
    return each(
            cases.arms(),
            arm ->
                Stream.concat(of(arm.condition()), Stream.of(Condition.ALWAYS.not()))
                    .map(condition -> new Branching.Arm(condition, arm.span())))
        .map(arms -> new Branching(cases.kind(), arms, cases.span(), cases.call()));
  }

  private static Stream<Condition> of(Condition condition) {
    if (condition instanceof Condition.Below below) {
      return Stream.concat(
          Stream.of(new Condition.Below(below.form(), !below.strict())),
          Stream.concat(of(below.form()), Stream.of(below.form().plus(BigFraction.ONE)))
              .map(form -> new Condition.Below(form, below.strict())));
    }
    return condition instanceof Condition.All all
        ? changed(all.parts(), Mutants::of).map(Condition.All::new)
        : changed(((Condition.Any) condition).parts(), Mutants::of).map(Condition.Any::new);
  }

  /** A list with one element spoilt or lost. */
  public static <T> Stream<List<T>> changed(List<T> list, Function<T, Stream<T>> spoil) {
    return Stream.concat(each(list, spoil), shorter(list));
  }

  private static Stream<Gate> of(Gate gate) {
    if (gate instanceof Grid grid) {
      return each(grid.arguments(), Mutants::of).map(forms -> new Grid(forms, grid.table()));
    }
    if (gate instanceof Curve curve) {
      return Stream.concat(
          of(curve.argument()).map(argument -> new Curve(argument, curve.line())),
          of(curve.line()).map(line -> new Curve(curve.argument(), line)));
    }
    Extremum extremum = (Extremum) gate;
    List<Affine> operands = gate.operands();
    Stream<List<Affine>> others =
        Stream.of(
                each(operands, Mutants::of),
                shorter(operands).filter(fewer -> fewer.size() > 1),
                Stream.of(Stream.concat(operands.stream(), Stream.of(Affine.of(TINY))).toList()))
            .flatMap(lists -> lists);
    return Stream.concat(
        Stream.of(new Extremum(extremum.kind().dual(), operands)),
        others.map(forms -> new Extremum(extremum.kind(), forms)));
  }

  private static Stream<Polyline> of(Polyline line) {
    BigFraction left = line.leftSlope();
    BigFraction right = line.rightSlope();
    return Stream.of(
            each(line.xs(), x -> Stream.of(x.add(TINY)))
                .map(xs -> new Polyline(xs, line.ys(), left, right)),
            each(line.ys(), y -> Stream.of(y.add(TINY)))
                .map(ys -> new Polyline(line.xs(), ys, left, right)),
            Stream.of(
                new Polyline(line.xs(), line.ys(), left.add(TINY), right),
                new Polyline(line.xs(), line.ys(), left, right.add(TINY))))
        .flatMap(lines -> lines);
  }
}
