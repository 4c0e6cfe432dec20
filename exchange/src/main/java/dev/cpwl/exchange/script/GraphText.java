package dev.cpwl.exchange.script;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Gate;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.Pick;
import dev.cpwl.model.ir.Polyline;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Spells out a graph's nodes. One that is read once is written where it is read, as in a lattice
 * form, and any other gets a {@code let}. The ReLUs of a network are written a layer at a time.
 */
final class GraphText {
  /** So many ReLUs in a row, of which none reads another, are a layer. */
  private static final int LEAST_LAYER = 3;

  /** A node that would be written inside so many others gets a name. */
  private static final int MAX_NESTING = 40;

  /** A sum of more terms of a layer is written with {@code dot}. */
  private static final int SHORT_SUM = 6;

  /** Signals in a row that have one name. */
  private record SignalVector(String name, int first, int size) {
    List<BigFraction> weightsIn(List<Affine> forms) {
      return forms.stream()
          .flatMap(form -> IntStream.range(first, first + size).mapToObj(form::weightOf))
          .toList();
    }
  }

  private final Graph graph;
  private final FunctionText text;

  /** What stands for each signal so far, and how deeply that expression is nested. */
  private final List<String> signals;

  private final int[] nesting;
  private final int[] reads;

  /** The vectors among the inputs, and the layers, by their first signals. */
  private final NavigableMap<Integer, SignalVector> vectors = new TreeMap<>();

  private int layers;

  GraphText(Graph graph, FunctionText text) {
    this.graph = graph;
    this.text = text;
    this.signals = new ArrayList<>(text.signature().inputNames());
    this.nesting = new int[graph.signals()];
    this.reads = new int[graph.signals()];
    Stream.concat(graph.nodes().stream().flatMap(graph::formsOf), graph.outputs().stream())
        .flatMapToInt(Affine::variables)
        .forEach(signal -> reads[signal]++);
    int first = 0;
    for (Signature.Parameter parameter : text.signature().parameters()) {
      if (parameter.vector()) {
        vectors.put(first, new SignalVector(parameter.name(), first, parameter.size()));
      }
      first += parameter.size();
    }
  }

  /** States the nodes, and gives each output's expression. */
  List<String> outputs() {
    while (signals.size() < graph.signals()) {
      Budget.UNLIMITED.check();
      Node node = graph.node(signals.size());
      if (node instanceof Pick pick) {
        cases(
            pick.branching(),
            run(next -> next instanceof Pick own && own.branching() == pick.branching()));
        continue;
      }
      List<Node> relus = run(next -> reluArgument(next).isPresent());
      if (relus.size() >= LEAST_LAYER) {
        layer(relus.stream().map(relu -> reluArgument(relu).orElseThrow()).toList());
      } else {
        gate((Gate) node);
      }
    }
    return graph.outputs().stream().map(this::form).toList();
  }

  /** The next nodes, for as long as they are of one kind and none of them reads another. */
  private List<Node> run(Predicate<Node> isAlike) {
    int first = signals.size();
    return graph.nodes().subList(first - graph.inputs(), graph.nodes().size()).stream()
        .takeWhile(
            node ->
                isAlike.test(node) && graph.formsOf(node).allMatch(form -> form.readsBelow(first)))
        .toList();
  }

  private static Optional<Affine> reluArgument(Node node) {
    return node instanceof Extremum max
            && max.kind() == Extremum.Kind.MAX
            && max.operands().size() == 2
            && max.operands().contains(Affine.ZERO)
        ? max.operands().stream().filter(operand -> !operand.equals(Affine.ZERO)).findAny()
        : Optional.empty();
  }

  private void layer(List<Affine> arguments) {
    layers++;
    String sums =
        product(arguments)
            .orElseGet(
                () -> FunctionText.enclosed("[", arguments.stream().map(this::form).toList(), "]"));
    String name = text.let("h" + layers, text.builtIn("relu") + "(" + sums + ")");
    vectors.put(signals.size(), new SignalVector(name, signals.size(), arguments.size()));
    signals.addAll(Term.named(name, arguments.size()).elements());
  }

  /** Some forms as a matrix times one vector, plus a bias. */
  private Optional<String> product(List<Affine> forms) {
    return denselyRead(forms)
        .map(
            vector ->
                "%s * %s + %s"
                    .formatted(
                        text.constant(
                            "W" + layers, ExactText.matrix(vector.weightsIn(forms), vector.size)),
                        vector.name,
                        text.constant(
                            "b" + layers,
                            ExactText.vector(forms.stream().map(Affine::constant).toList()))));
  }

  /** The one vector that some forms read, unless most of its weights in them are 0. */
  private Optional<SignalVector> denselyRead(List<Affine> forms) {
    IntSummaryStatistics read = forms.stream().flatMapToInt(Affine::variables).summaryStatistics();
    return Optional.ofNullable(vectors.floorEntry(read.getMin()))
        .map(Map.Entry::getValue)
        .filter(vector -> read.getMax() < vector.first + vector.size)
        .filter(vector -> 2 * read.getCount() > (long) forms.size() * vector.size);
  }

  private void gate(Gate gate) {
    String call =
        gate.accept(
            new Gate.Visitor<String>() {
              @Override
              public String extremum(Extremum extremum) {
                return reluArgument(extremum)
                    .map(argument -> call("relu", List.of(form(argument))))
                    .orElseGet(
                        () ->
                            call(
                                extremum.kind() == Extremum.Kind.MAX ? "max" : "min",
                                extremum.operands().stream()
                                    .sorted(Comparator.comparingInt(operand -> nestingOf(operand)))
                                    .map(operand -> form(operand))
                                    .toList()));
              }

              @Override
              public String curve(Curve curve) {
                return table(curve);
              }

              @Override
              public String grid(Grid grid) {
                return table(grid);
              }
            });
    int signal = signals.size();
    int depth = 1 + gate.operands().stream().mapToInt(this::nestingOf).max().orElseThrow();
    boolean inPlace = reads[signal] == 1 && depth < MAX_NESTING;
    nesting[signal] = inPlace ? depth : 0;
    signals.add(inPlace ? call : text.let("t", call));
  }

  private int nestingOf(Affine form) {
    return form.variables().map(signal -> nesting[signal]).max().orElse(0);
  }

  /** A ray that is not level, or does not continue its end segment, takes one more point. */
  private String table(Curve curve) {
    Polyline line = curve.line();
    List<BigFraction> xs = new ArrayList<>(line.xs());
    List<BigFraction> ys = new ArrayList<>(line.ys());
    boolean level = line.leftSlope().signum() == 0 && line.rightSlope().signum() == 0;
    int last = line.size() - 1;
    if (last == 0 || (!level && !line.rightSlope().equals(line.slope(last)))) {
      xs.add(xs.get(last).add(1));
      ys.add(ys.get(last).add(line.rightSlope()));
    }
    if (!level && !line.leftSlope().equals(line.slope(1))) {
      xs.add(0, xs.get(0).subtract(1));
      ys.add(0, ys.get(0).subtract(line.leftSlope()));
    }
    return call(
        level ? "interpolate" : "extrapolate",
        List.of(axis(curve.argument(), xs), text.constant("VALUES", ExactText.vector(ys))));
  }

  private String table(Grid grid) {
    List<List<BigFraction>> axes = grid.table().axes();
    List<String> arguments = new ArrayList<>();
    axes.forEach(points -> arguments.add(axis(grid.arguments().get(arguments.size()), points)));
    List<BigFraction> values = grid.table().values();
    int columns = axes.get(axes.size() - 1).size();
    arguments.add(
        text.constant(
            "VALUES",
            axes.size() == 2
                ? ExactText.matrix(values, columns)
                : Script.block(ExactText.rows(values, columns), "")));
    return call("grid", arguments);
  }

  /** An argument of a table, and then its points. */
  private String axis(Affine argument, List<BigFraction> points) {
    boolean isInput = argument.isVariable() && argument.variable(0) < graph.inputs();
    String name = isInput ? FunctionText.constantName(form(argument)) : "POINTS";
    return form(argument) + ", " + text.constant(name, ExactText.vector(points));
  }

  /** The picks of one branching, as one {@code piecewise}. */
  private void cases(int branching, List<Node> picks) {
    Branching cases = graph.branchings().get(branching);
    List<IntFunction<String>> elements = picks.stream().map(pick -> values((Pick) pick)).toList();
    StringJoiner arms = new StringJoiner("\n  ", "piecewise {\n  ", "\n}");
    for (int i = 0; i < cases.arms().size(); i++) {
      int arm = i;
      List<String> values = elements.stream().map(element -> element.apply(arm)).toList();
      Condition condition = cases.arms().get(arm).condition();
      boolean otherwise =
          condition.equals(Condition.ALWAYS)
              && arm == cases.arms().size() - 1
              && !cases.isPartial();
      arms.add(
          (otherwise ? "otherwise" : ExactText.condition(condition, signals))
              + (" -> "
                      + (picks.size() == 1
                          ? values.get(0)
                          : FunctionText.enclosed("[", values, "]")))
                  .replace("\n", "\n  ")
              + ";");
    }
    if (cases.isPartial()) {
      arms.add("otherwise -> undefined;");
    }
    String name = text.let("cases", arms.toString());
    signals.addAll(picks.size() == 1 ? List.of(name) : Term.named(name, picks.size()).elements());
  }

  /** A pick's value in each case. A sum that all of its cases give is written once. */
  private IntFunction<String> values(Pick pick) {
    List<Affine> values = pick.values();
    if (values.size() > 1 && values.get(0).size() > 1 && Set.copyOf(values).size() == 1) {
      String name = text.let("y", form(values.get(0)));
      return arm -> name;
    }
    return arm -> form(values.get(arm));
  }

  private String call(String function, List<String> arguments) {
    return FunctionText.enclosed(text.builtIn(function) + "(", arguments, ")");
  }

  private String form(Affine form) {
    Optional<SignalVector> layer =
        form.size() > SHORT_SUM && form.variable(0) >= graph.inputs()
            ? denselyRead(List.of(form))
            : Optional.empty();
    if (layer.isEmpty()) {
      return ExactText.form(form, signals);
    }
    String weights = text.constant("w", ExactText.vector(layer.get().weightsIn(List.of(form))));
    return ExactText.form(
        Affine.ofVariable(0).plus(form.constant()),
        List.of(call("dot", List.of(weights, layer.get().name))));
  }
}
