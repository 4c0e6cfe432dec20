package dev.cpwl.parser.lowering;

import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Lets;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.tables.Confinement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds one graph, writing out each call in it once for each distinct list of arguments. */
final class Inliner {
  private final FileScope file;
  private final int inputs;
  private final GraphBuilder graph;
  private final Confinement confinement;
  private final Map<List<Object>, Value> results = new HashMap<>();
  private final Optional<PublicCalls> kept;
  private final List<Lets.Value> ownLets = new ArrayList<>();
  private final List<Lets.Value> calleesLets = new ArrayList<>();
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

  /** Keeps the name that a {@code let} gives to a value. */
  void note(String name, Value value) {
    if (value.isConstant()) {
      return;
    }
    List<String> labels = value.shape().names();
    for (int i = 0; i < value.shape().size(); i++) {
      String element = value.shape().isScalar() ? "" : "_" + (labels.isEmpty() ? i : labels.get(i));
      (calls == 0 ? ownLets : calleesLets).add(new Lets.Value(name + element, value.at(i)));
    }
  }

  /** The lets so far, of a function that has some result. */
  Lets lets(Value result) {
    List<Lets.Value> all = Stream.concat(ownLets.stream(), calleesLets.stream()).toList();
    return all.isEmpty() ? Lets.NONE : new Lets(graph.whole(result.elements()), all);
  }

  boolean isForAssertion() {
    return kept.isPresent();
  }

  Confinement confinement() {
    return confinement;
  }

  /**
   * The graph of a function by itself, which a call at some place asks for. Its first argument is
   * the graph's one input, and the others are constants.
   */
  Graph apart(Callee callee, List<Value> constants, Span call, Span outermost) {
    Inliner other = new Inliner(file, 1);
    other.calls = calls;
    other.nesting = nesting;
    List<Value> arguments = new ArrayList<>(constants);
    arguments.add(0, new Value(callee.inputs().get(0), other.graph.inputs()));
    return other.graph.graph(other.inline(callee, call, arguments, outermost).elements());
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

  Value call(Callee callee, Expr.Call call, List<Value> arguments, Span outermost) {
    callee.checkArguments(call, arguments);
    List<Object> use = callee.with(arguments);
    Value result = results.get(use);
    if (result == null) {
      result =
          kept.isPresent() && callee.function().visibility() == Declaration.Visibility.PUBLIC
              ? kept.get().add(callee.file().definitionOf(callee.function()), arguments, outermost)
              : inline(callee, call.span(), arguments, outermost);
      results.put(use, result);
    }
    return result;
  }

  private Value inline(Callee callee, Span call, List<Value> arguments, Span outer) {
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
    LocalScope scope =
        new LocalScope(callee.file(), this, Optional.of(new Caller(call, outer, passedOn)));
    Body body = new Body(scope, callee.function(), arguments);
    calls++;
    Optional<Value> lowered = scope.attempt(body::lower);
    calls--;
    callee.file().checked(callee.function(), lowered.isPresent());
    Value result = lowered.orElseThrow(Mistake::reported);
    if (body.halfSpaces().isEmpty()) {
      return result;
    }
    file.expansion().spend(2L * Expansion.OBJECT * (result.shape().size() + 1), outer);
    Branching domain =
        Branching.inside(
            Branching.Kind.CALLEE_DOMAIN,
            body.halfSpaces(),
            callee.file().place(body.domainSpan()),
            call,
            Optional.of(outer));
    return new Value(result.shape(), graph.picks(domain, List.of(result.elements())));
  }

  private boolean areInputs(Value argument) {
    return argument.elements().stream()
        .allMatch(form -> form.isConstant() || (form.isVariable() && form.variable(0) < inputs));
  }
}
