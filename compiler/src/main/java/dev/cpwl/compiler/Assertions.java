package dev.cpwl.compiler;

import dev.cpwl.check.assertions.ProvedAssertion;
import dev.cpwl.codegen.CodeOptions;
import dev.cpwl.compiler.errors.Refusals;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Assertion;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Realization;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.Synthesis;
import dev.cpwl.synthesis.assertions.AssertionProver;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * A file's assertions, which are proved of whatever is made from it. It keeps the proofs and the
 * called functions, so an assertion is proved again only of code that computes other values. It is
 * thread-safe: at worst, two threads do the same work. A function is known by its name's place.
 */
final class Assertions {
  private final List<Entry> entries;
  private final UnaryOperator<Definition> asCompiled;
  private final Options options;
  private final Map<Span, Definition> called = new LinkedHashMap<>();
  private final Map<Span, Synthesis> compiled = new ConcurrentHashMap<>();

  private record Entry(Assertion assertion, Queue<Proof> proofs) {}

  private record Proof(List<Realization> callees, ProvedAssertion token) {}

  /** Takes what gives a called function the domain that the options ask for. */
  Assertions(List<Assertion> all, UnaryOperator<Definition> asCompiled, Options options) {
    this.entries = all.stream().map(one -> new Entry(one, new ConcurrentLinkedQueue<>())).toList();
    this.asCompiled = asCompiled;
    this.options = options;
    for (Assertion assertion : all) {
      assertion.calls().forEach(call -> called.put(place(call.function()), call.function()));
    }
  }

  static Assertions none(Options options) {
    return new Assertions(List.of(), UnaryOperator.identity(), options);
  }

  /** Proves them all of the code that some options give. */
  List<ProvedAssertion> ofCode(CodeOptions code) {
    List<ProvedAssertion> proved = prove(function -> Realizations.ofCode(function, code));
    if (code.decimal()) {
      ofDecimals(code.outside());
    }
    return proved;
  }

  /** Proves them all of the methods on decimals. */
  void ofDecimals(Outside outside) {
    prove(function -> Realizations.ofDecimals(function, outside));
  }

  /** Proves them all of the networks. */
  void ofNetworks() {
    prove(Realizations::ofNetwork);
  }

  /** A function, compiled. If an assertion calls it, this is the very one that it is proved of. */
  Synthesis synthesis(Definition function) {
    Span place = place(function);
    Synthesis known = compiled.get(place);
    if (known != null) {
      return known;
    }
    Synthesis made = options.run(place, () -> Synthesis.of(function, options.settings()));
    return called.containsKey(place) ? compiled.computeIfAbsent(place, unseen -> made) : made;
  }

  /** Takes what a function with a tolerance or cracks computes. */
  private List<ProvedAssertion> prove(Function<Synthesis, Realization> inexact) {
    Map<Span, Realization> realized = new HashMap<>();
    Refusals.mapAll(
        List.copyOf(called.values()),
        function -> realized.computeIfAbsent(place(function), key -> realize(function, inexact)));
    return Refusals.mapAll(
        entries,
        entry ->
            prove(
                entry,
                entry.assertion.calls().stream()
                    .map(call -> place(call.function()))
                    .map(realized::get)
                    .toList()));
  }

  /** An exact function with no cases is continuous as it is written, and needs no compiling. */
  private Realization realize(Definition written, Function<Synthesis, Realization> inexact) {
    Definition function = asCompiled.apply(written);
    if (function.isExact() && function.graph().branchings().isEmpty()) {
      return new Realization(function.graph(), Condition.inside(function.halfSpaces()));
    }
    Synthesis synthesis = synthesis(function);
    return options.run(
        place(function),
        () -> function.isExact() ? Realizations.ofNetwork(synthesis) : inexact.apply(synthesis));
  }

  private ProvedAssertion prove(Entry entry, List<Realization> callees) {
    for (Proof proof : entry.proofs) {
      if (proof.callees.equals(callees)) {
        return proof.token;
      }
    }
    ProvedAssertion token =
        options.run(
            entry.assertion.span(),
            () -> AssertionProver.prove(entry.assertion, callees, options.settings().budget()));
    entry.proofs.add(new Proof(callees, token));
    return token;
  }

  private static Span place(Definition function) {
    return function.signature().span();
  }
}
