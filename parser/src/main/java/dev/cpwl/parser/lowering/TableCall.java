package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.csv.CrossTable;
import dev.cpwl.parser.csv.CsvFile;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.tables.Axis;
import dev.cpwl.parser.tables.Confinement;
import dev.cpwl.parser.tables.GridData;
import dev.cpwl.parser.tables.Inverse;
import dev.cpwl.parser.tables.Scatter;
import dev.cpwl.parser.tables.Series;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Lowers one call of {@code grid}, {@code scattered} or {@code inverse}, element by element in its
 * inputs.
 */
final class TableCall {
  /** The steps of working out one affine map of a function that is being inverted. */
  private static final int MAP = 10;

  private final LocalScope scope;
  private final FileScope file;
  private final Expr.Call call;
  private final Span span;

  TableCall(LocalScope scope, Expr.Call call) {
    this.scope = scope;
    this.file = scope.file();
    this.call = call;
    this.span = file.place(call.span());
  }

  Value grid() {
    List<Expr> written = FileCall.positional(call).arguments();
    Optional<Expr.Text> path = scope.quoted(written.get(written.size() - 1));
    if (path.isPresent()) {
      return crossTable(FileCall.file(scope, call, path.get()), written.size());
    }
    List<Value> arguments = pairs(Builtin.GRID);
    GridData table = file.tables().grid(constants(arguments), () -> gridData(arguments));
    return apply(table, inputs(arguments));
  }

  private Value crossTable(CsvFile path, int arguments) {
    if (arguments != 3) {
      throw Mistake.of(
          Code.ARGUMENTS,
          span,
          "a cross table has two inputs, and its axes are in the file",
          "write: grid(x, y, \"map.csv\")");
    }
    List<Value> inputs = scope.values(call.arguments().subList(0, 2));
    GridData table =
        file.tables()
            .grid(
                List.of(file.project().files().nameOf(path), path.mark()),
                () -> {
                  CrossTable read = file.csv().crossTable(path);
                  return GridData.ofAxes(
                      List.of(new Axis(nameOf(0), read.down()), new Axis(nameOf(1), read.across())),
                      read.values());
                });
    return apply(table, inputs);
  }

  private GridData gridData(List<Value> arguments) {
    List<Axis> axes = axes(arguments);
    int last = arguments.size() - 1;
    Value values = arguments.get(last);
    if (!values.shape().isMatrix()) {
      return GridData.of(axes, series(values, last, "values"));
    }
    List<Integer> sizes = axes.stream().map(axis -> axis.coordinates().numbers().size()).toList();
    if (!sizes.equals(List.of(values.shape().rows(), values.shape().columns()))) {
      throw misfit(sizes, values.shape(), place(last));
    }
    Value flat = new Value(ValueShape.vector(values.shape().size()), values.elements());
    return GridData.ofAxes(axes, series(flat, last, "values"));
  }

  private Mistake misfit(List<Integer> sizes, ValueShape shape, Span place) {
    if (sizes.size() != 2) {
      return Mistake.of(
          Code.GRID,
          place,
          "a matrix holds the values of two axes, not " + sizes.size(),
          "list the values in one vector, with the last axis fastest");
    }
    boolean turned = sizes.equals(List.of(shape.columns(), shape.rows()));
    return Mistake.of(
        Code.GRID,
        place,
        "the axes have "
            + sizes.get(0)
            + " by "
            + sizes.get(1)
            + " points, but the values are "
            + shape,
        turned
            ? "the rows belong to the first axis: name " + nameOf(2) + " and its axis first"
            : "give a row for each point of the first axis, and a column for each of the second");
  }

  private Value apply(GridData table, List<Value> inputs) {
    return elementwise(inputs, 4L * Expansion.OBJECT, at -> scope.graph().add(table.at(at)));
  }

  Value scattered() {
    List<Value> arguments = pairs(Builtin.SCATTERED);
    int last = arguments.size() - 1;
    Scatter table =
        file.tables()
            .scatter(
                constants(arguments),
                factory ->
                    factory.of(axes(arguments), series(arguments.get(last), last, "values"), span));
    long simplices = table.graph().branchings().get(0).arms().size();
    return elementwise(
        inputs(arguments),
        simplices * last,
        at -> scope.inliner().confinement().scattered(table, at, use()));
  }

  Value inverse() {
    Callee function =
        scope
            .function(call.arguments().get(0))
            .orElseThrow(
                () ->
                    Mistake.of(
                        Code.ARGUMENTS,
                        place(0),
                        Words.quote(place(0)) + " is not the name of a declared function",
                        "declare one, and give its name alone: private function f(x) = 2x; inverse(f, y)"));
    List<Value> arguments = scope.values(call.arguments().subList(1, call.arguments().size()));
    List<Value> constants = arguments.subList(1, arguments.size());
    Inverse inverse = file.tables().inverse(function, constants, () -> invert(function, constants));
    return elementwise(
        arguments.subList(0, 1),
        4L * Expansion.OBJECT,
        at -> scope.inliner().confinement().inverse(inverse, at.get(0), use()));
  }

  private Inverse invert(Callee function, List<Value> constants) {
    String name = function.name();
    List<ValueShape> inputs = function.inputs();
    if (inputs.size() != constants.size() + 1) {
      throw Mistake.of(
          Code.ARGUMENTS,
          span,
          Words.quote(name)
              + " takes "
              + Words.count(inputs.size(), "argument")
              + ", but this call gives it "
              + (constants.size() + 1),
          "inverse solves for the first; give a constant for each other, as in: inverse(f, y, 25)");
    }
    if (inputs.get(0).size() != 1) {
      throw notOneToOne(
          name,
          Words.count(inputs.get(0).size(), "input"),
          "fix the others in a helper, as in: private function g(x) = f([x, 25]);");
    }
    for (int i = 0; i < constants.size(); i++) {
      function.checkArgument(i + 1, constants.get(i), place(i + 2));
      Algebra.requireConstant(constants.get(i), place(i + 2), "a further argument of inverse");
    }
    Graph graph = scope.inliner().apart(function, constants, span, scope.call().orElse(span));
    if (graph.outputs().size() != 1) {
      throw notOneToOne(
          name,
          Words.count(graph.outputs().size(), "output"),
          "pick one in a helper, as in: private function g(x) = f(x)[0];");
    }
    Signature.Parameter input =
        new Signature.Parameter(
            function.function().parameters().get(0).name().id(), 1, inputs.get(0).isVector());
    Signature names = new Signature("", name, "", List.of(input), 1, false, span);
    return Inverse.of(graph, names, () -> file.expansion().spend(MAP, span));
  }

  private Mistake notOneToOne(String name, String has, String remedy) {
    return Mistake.of(
        Code.ARGUMENTS,
        place(0),
        "inverse needs a function of one input and one output, but "
            + Words.quote(name)
            + " has "
            + has,
        remedy);
  }

  private Confinement.Use use() {
    return new Confinement.Use(
        span, scope.call(), scope.caller().map(Caller::passesInputsOn).orElse(true));
  }

  private Value elementwise(List<Value> inputs, long steps, Function<List<Affine>, Affine> table) {
    return Value.of(
        Algebra.common(inputs, i -> span),
        i -> {
          List<Affine> at = inputs.stream().map(input -> input.at(i)).toList();
          file.expansion().spend(steps + at.stream().mapToLong(Affine::size).sum(), span);
          Affine value = table.apply(at);
          file.expansion().paid(value.constant(), span);
          return value;
        });
  }

  /** The arguments of a call that has an input and a vector for each axis, and then the values. */
  private List<Value> pairs(Builtin builtin) {
    List<Value> arguments = scope.values(call.arguments());
    if (arguments.size() % 2 == 0) {
      throw Mistake.of(
          Code.ARGUMENTS,
          span,
          builtin.id()
              + " takes each input with its coordinates and then the values, so not "
              + call.arguments().size()
              + " arguments",
          "write: " + builtin.usage());
    }
    return arguments;
  }

  private static List<Value> inputs(List<Value> arguments) {
    return IntStream.range(0, arguments.size() / 2)
        .mapToObj(axis -> arguments.get(2 * axis))
        .toList();
  }

  private static List<Value> constants(List<Value> arguments) {
    int last = arguments.size() - 1;
    return IntStream.rangeClosed(0, last)
        .filter(i -> i % 2 == 1 || i == last)
        .mapToObj(arguments::get)
        .toList();
  }

  private List<Axis> axes(List<Value> arguments) {
    return IntStream.range(0, arguments.size() / 2)
        .mapToObj(
            axis ->
                new Axis(
                    nameOf(2 * axis),
                    series(arguments.get(2 * axis + 1), 2 * axis + 1, "coordinates")))
        .toList();
  }

  private Series series(Value value, int argument, String role) {
    Span place = place(argument);
    if (!value.shape().isVector()) {
      throw Mistake.of(
          Code.SHAPE,
          place,
          "a table's " + role + " must be a vector, not " + value.shape(),
          "put each input before its coordinates, as in: "
              + call.function().id()
              + "(x, xs, y, ys, values)");
    }
    Algebra.requireConstant(value, place, "a table's " + role);
    file.expansion().spend((long) Expansion.OBJECT * value.shape().size(), place);
    return new Series(
        value.elements().stream().map(Affine::constant).toList(), place, file.csv().rowsOf(value));
  }

  private String nameOf(int argument) {
    return Words.shorten(place(argument).text());
  }

  private Span place(int argument) {
    return call.arguments().get(argument).span();
  }
}
