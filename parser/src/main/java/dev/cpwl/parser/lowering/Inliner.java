package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.tables.Confinement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Builds one graph, writing out each call in it once for each distinct list of arguments. */
final class Inliner {
  private final FileScope file;
  private final int inputs;
  private final GraphBuilder graph;
  private final Confinement confinement;
  private final Map<Use, Value> results = new HashMap<>();
  private final Optional<PublicCalls> kept;
  private int calls;
  private int nesting;

  Inliner(FileScope file, int inputs) {
    this(file, inputs, Optional.empty());
  }

  /** For an assertion, in which public functions are not written out. */
  Inliner(FileScope file, PublicCalls kept) {
    this(file, kept.inputs() + PublicCalls.ROOM, Optional.of(kept));
  }

  private Inliner(FileScope file, int inputs, Optional<PublicCalls> kept) {
    this.kept = kept;
    this.file = file;
    this.inputs = inputs;
    this.graph = new GraphBuilder(inputs);
    this.confinement = new Confinement(graph);
  }

  GraphBuilder graph() {
    return graph;
  }

  Confinement confinement() {
    return confinement;
  }

  /** The graph of a function of one input by itself, which a call at some place asks for. */
  Graph apart(Declaration.Function callee, Span call, Span outermost) {
    Inliner other = new Inliner(file, 1);
    other.calls = calls;
    other.nesting = nesting;
    Value input = new Value(file.inputsOf(callee).get(0), other.graph.inputs());
    return other.graph.graph(other.inline(callee, call, List.of(input), outermost).elements());
  }

  /** A scope for text that no call leads to. */
  LocalScope scope() {
    return new LocalScope(file, this, Optional.empty());
  }

  /** Lowers one level further in. The limit keeps the recursion within its thread's stack. */
  Value nested(Span span, Supplier<Value> work) {
    if (nesting == Limits.INLINED_NESTING) {
      throw Mistake.of(
          Limits.exceeded(
              span,
              "operations are nested more than %s deep once calls are written out",
              Limits.INLINED_NESTING,
              "name the inner parts with let"));
    }
    nesting++;
    try {
      return work.get();
    } finally {
      nesting--;
    }
  }

  Value call(Declaration.Function callee, Expr.Call call, List<Value> arguments, Span outermost) {
    checkArguments(callee, call, arguments);
    Use use = new Use(callee.name().id(), arguments);
    Value result = results.get(use);
    if (result == null) {
      result =
          kept.isPresent() && callee.visibility() == Declaration.Visibility.PUBLIC
              ? kept.get().add(file.definitionOf(callee), arguments, outermost)
              : inline(callee, call.span(), arguments, outermost);
      results.put(use, result);
    }
    return result;
  }

  private void checkArguments(Declaration.Function callee, Expr.Call call, List<Value> arguments) {
    List<ValueShape> shapes = file.inputsOf(callee);
    String name = callee.name().id();
    if (arguments.size() != shapes.size()) {
      throw Mistake.of(
          Code.ARGUMENTS,
          call.span(),
          Words.quote(name)
              + " takes "
              + Words.count(shapes.size(), "argument")
              + ", not "
              + arguments.size(),
          "give one for each input declared on line " + callee.name().span().line());
    }
    for (int i = 0; i < shapes.size(); i++) {
      ValueShape given = arguments.get(i).shape();
      if (!given.fits(shapes.get(i))) {
        throw Mistake.of(
            Code.SHAPE,
            call.arguments().get(i).span(),
            Words.quote(name) + " takes " + shapes.get(i) + " here, not " + given,
            "pick elements as in v[0], or list them as in [a, b]");
      }
    }
  }

  private Value inline(Declaration.Function callee, Span call, List<Value> arguments, Span outer) {
    if (calls == Limits.CALL_DEPTH) {
      throw Mistake.of(
          Limits.exceeded(
              outer,
              "calls are nested more than %s deep",
              Limits.CALL_DEPTH,
              "write a long chain of steps as lets in one function"));
    }
    file.expansion().spend(2L * Expansion.OBJECT + arguments.size(), outer);
    boolean passedOn =
        arguments.stream().allMatch(argument -> argument.isConstant() || areInputs(argument));
    LocalScope scope = new LocalScope(file, this, Optional.of(new Caller(call, outer, passedOn)));
    Body body = new Body(scope, callee, arguments);
    calls++;
    Optional<Value> lowered = scope.attempt(body::lower);
    calls--;
    file.checked(callee, lowered.isPresent());
    Value result = lowered.orElseThrow(Mistake::reported);
    if (body.halfSpaces().isEmpty()) {
      return result;
    }
    file.expansion().spend(2L * Expansion.OBJECT * (result.shape().size() + 1), outer);
    Branching domain =
        Branching.inside(
            Branching.Kind.CALLEE_DOMAIN,
            body.halfSpaces(),
            body.domainSpan(),
            call,
            Optional.of(outer));
    return new Value(result.shape(), graph.picks(domain, List.of(result.elements())));
  }

  private boolean areInputs(Value argument) {
    return argument.elements().stream()
        .allMatch(form -> form.isConstant() || (form.isVariable() && form.variable(0) < inputs));
  }

  private record Use(String function, List<Value> arguments) {}
}
