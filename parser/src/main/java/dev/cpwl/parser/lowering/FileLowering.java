package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Origin;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.syntax.Assert;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.syntax.SyntaxTree;
import dev.cpwl.parser.tables.Confinement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Checks a file's declarations, and lowers each public function to a graph. */
public final class FileLowering {
  private final SyntaxTree tree;
  private final FileScope file;
  private final List<Definition> definitions = new ArrayList<>();

  private FileLowering(SyntaxTree tree, FileScope file) {
    this.tree = tree;
    this.file = file;
  }

  /** A file's public functions and assertions, each in source order, and its constants. */
  public record Lowered(
      List<Definition> definitions, List<Assertion> assertions, Constants constants) {}

  /** Lowers a file, and reports its mistakes. */
  public static Lowered of(SyntaxTree tree, DataFiles files, Problems problems) {
    FileScope file = new FileScope(tree, files, problems);
    return new FileLowering(tree, file).lower();
  }

  private Lowered lower() {
    List<Declaration> order = DependencyOrder.of(file);
    for (Declaration declaration : order) {
      if (declaration instanceof Declaration.Constant constant) {
        check(constant, () -> declare(constant));
      } else if (declaration instanceof Declaration.Function function) {
        check(function, () -> declare(function));
      }
    }
    List<Assertion> assertions = new ArrayList<>();
    for (Assert statement : tree.assertions()) {
      new Inliner(file, 0).scope().attempt(() -> lower(statement)).ifPresent(assertions::add);
    }
    // A helper is checked with the arguments it gets, so k * x is fine if k is always constant.
    // One that nobody has called, callers first, is checked with unknown inputs.
    for (int i = order.size() - 1; i >= 0; i--) {
      if (order.get(i) instanceof Declaration.Function helper && !file.isChecked(helper)) {
        check(helper, () -> define(helper));
      }
    }
    definitions.sort(Comparator.comparingInt(definition -> definition.signature().span().start()));
    return new Lowered(definitions, assertions, file.constants());
  }

  private Assertion lower(Assert statement) {
    Span span = statement.span();
    List<ValueShape> shapes = shapes(statement.variables(), span);
    return AssertionLowering.of(statement, parameters(statement.variables(), shapes, span), file);
  }

  private void check(Declaration declaration, Runnable work) {
    try {
      work.run();
    } catch (Mistake mistake) {
      mistake.unreported().forEach(file::report);
      file.checked(declaration, false);
    }
  }

  private void declare(Declaration.Constant constant) {
    String name = constant.name().id();
    new Inliner(file, 0)
        .scope()
        .quoted(constant.value())
        .ifPresentOrElse(
            text -> file.define(name, text), () -> file.define(name, constant(constant.value())));
  }

  private Value constant(Expr expression) {
    Value value = new Inliner(file, 0).scope().value(expression);
    if (!value.isConstant()) {
      throw Mistake.of(
          Code.OUTSIDE_DOMAIN,
          expression.span(),
          "this constant has no value: it is outside a function's domain, or no case covers it",
          "change the argument, or add a case for it");
    }
    return value;
  }

  private void declare(Declaration.Function function) {
    Span span = function.name().span();
    List<ValueShape> shapes = shapes(function.parameters(), span);
    file.define(function, shapes);
    if (function.visibility() == Declaration.Visibility.PUBLIC) {
      if (shapes.isEmpty()) {
        throw Mistake.of(
            Code.ARGUMENTS, span, "a function needs an input", "declare a fixed value with const");
      }
      Definition definition = define(function);
      file.define(definition);
      definitions.add(definition);
    }
  }

  private List<ValueShape> shapes(List<Declaration.Parameter> inputs, Span span) {
    List<ValueShape> shapes =
        new Inliner(file, 0)
            .scope()
            .each(inputs, input -> input.size().map(this::shape).orElse(ValueShape.SCALAR));
    checkCount(shapes.stream().mapToLong(ValueShape::size).sum(), "inputs", span);
    return shapes;
  }

  private List<Signature.Parameter> parameters(
      List<Declaration.Parameter> inputs, List<ValueShape> shapes, Span span) {
    List<Signature.Parameter> parameters = new ArrayList<>();
    for (ValueShape shape : shapes) {
      file.expansion().spend((long) Expansion.OBJECT * shape.size(), span);
      String name = inputs.get(parameters.size()).name().id();
      parameters.add(new Signature.Parameter(name, shape.size(), shape.isVector()));
    }
    return parameters;
  }

  private ValueShape shape(Expr size) {
    int count = Algebra.whole(constant(size), size.span(), "a vector's size");
    if (count < 1) {
      throw Mistake.of(
          Code.SHAPE,
          size.span(),
          "a vector has at least one element",
          "write the size, as in x[2] for the two inputs x[0] and x[1]");
    }
    return ValueShape.vector(count);
  }

  private Definition define(Declaration.Function function) {
    Span span = function.name().span();
    List<Signature.Parameter> parameters =
        parameters(function.parameters(), file.inputsOf(function), span);
    int inputs = parameters.stream().mapToInt(Signature.Parameter::size).sum();
    Inliner inliner = new Inliner(file, inputs);
    Body body = new Body(inliner.scope(), function, Value.inputs(parameters));
    Value result = body.lower();
    file.checked(function, true);
    checkCount(result.shape().size(), "outputs", span);
    Signature signature =
        new Signature(
            tree.packageName(),
            function.name().id(),
            function.doc(),
            parameters,
            result.shape().size(),
            result.shape().isVector(),
            span,
            result.shape().names(),
            Origin.NONE);
    Confinement.Lifted lifted = inliner.confinement().lift(result.elements());
    Graph graph = PartialDomain.settle(inliner.graph().graph(lifted.outputs()));
    return new Definition(
            signature, graph, body.halfSpaces(), body.domainSpan(), body.tolerance(), body.cracks())
        .narrowed(lifted.halfSpaces(), body.domainSpan());
  }

  private static void checkCount(long count, String what, Span span) {
    if (count > Limits.INPUTS) {
      throw Mistake.of(
          Limits.exceeded(
              span,
              "the function has more than %s " + what,
              Limits.INPUTS,
              "split it into several functions"));
    }
  }
}
