package dev.cpwl.synthesis.pieces;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Span;
import dev.cpwl.synthesis.geometry.Point;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Says what is wrong with a function in terms of the cases that the user wrote. */
final class Messages {
  /** More jumps or unreached cases than this are counted rather than shown. */
  private static final int MAX_SHOWN = 5;

  private final Problem problem;

  Messages(Problem problem) {
    this.problem = problem;
  }

  Diagnostic gap(Listing.Gap gap) {
    Branching branching = gap.branching();
    Point point = gap.shape().plainPoint();
    if (branching.kind() == Branching.Kind.CALLEE_DOMAIN) {
      return error(
              Code.OUTSIDE_DOMAIN,
              branching.span(),
              "this call leaves the domain of the function that it calls" + at(" at ", point),
              point,
              branching)
          .withRemedy("keep the argument inside with a domain, a case or clamp(...)");
    }
    String where = at(" ", point);
    return error(
            Code.GAP,
            branching.span(),
            "no case covers" + (where.isEmpty() ? " some values of its conditions" : where),
            point,
            branching)
        .withRemedy(
            "add a case for it, end with `otherwise -> ...`, or limit the inputs with `domain`");
  }

  /** An error per pair of cases, for the largest jumps. */
  List<Diagnostic> jumps(List<Jump> jumps) {
    Map<Object, Jump> byCases = new LinkedHashMap<>();
    jumps.stream()
        .sorted(Jump.BY_SIZE.reversed())
        .forEach(
            jump ->
                byCases.putIfAbsent(
                    partingOf(jump.first(), jump.second()).map(Parting::spans).orElse(Set.of()),
                    jump));
    // A case on a flat set that disagrees with both sides is one mistake.
    Map<Object, Jump> byPlace = new LinkedHashMap<>();
    byCases.forEach(
        (cases, jump) ->
            byPlace.putIfAbsent(flatOf(jump).<Object>map(Piece::choices).orElse(cases), jump));
    Jump largest = byPlace.values().iterator().next();
    Stream<Diagnostic> errors =
        byPlace.values().stream().limit(byPlace.size() > MAX_SHOWN ? 1 : MAX_SHOWN).map(this::jump);
    if (byPlace.size() > MAX_SHOWN) {
      errors =
          errors.map(
              error ->
                  error.withNote(
                      "this is the largest of " + byPlace.size() + " jumps that were found"));
    }
    return errors.map(error -> withJumpRemedy(error, largest)).toList();
  }

  private Diagnostic jump(Jump jump) {
    Optional<Parting> parting = partingOf(jump.first(), jump.second());
    String size = jump.size().map(value -> " of " + rounded(value)).orElse("");
    String output =
        problem.signature().vectorResult()
                && problem.graph().outputs().size() == problem.signature().outputs()
            ? " in output " + jump.output()
            : "";
    String head = "a jump" + size + output + at(" at ", jump.point());
    if (parting.isEmpty()) {
      return error(Code.JUMP, problem.signature().span(), head, jump.point());
    }
    Parting cases = parting.get();
    String early = valueOf(cases.early, jump);
    String late = valueOf(cases.late, jump);
    Diagnostic error;
    if (cases.branching.kind() == Branching.Kind.TABLE) {
      error =
          error(
              Code.JUMP,
              cases.branching.span(),
              head + ": the table has the two values " + early + " and " + late + " there",
              jump.point(),
              cases.branching);
    } else if (flatOf(jump).isPresent()) {
      boolean lateIsFlat = !cases.late.shape().isSolid();
      error =
          error(
                  Code.JUMP,
                  lateIsFlat ? cases.lateSpan : cases.earlySpan,
                  head
                      + ": this case gives "
                      + (lateIsFlat ? late : early)
                      + " there, but right beside it the value is "
                      + (lateIsFlat ? early : late),
                  jump.point(),
                  cases.branching)
              .withNote(
                  "it holds only on a flat set, so it must agree with its surroundings, such as the case at "
                      + place(lateIsFlat ? cases.earlySpan : cases.lateSpan));
    } else {
      error =
          error(
                  Code.JUMP,
                  cases.lateSpan,
                  head + ", between " + cases.both(),
                  jump.point(),
                  cases.branching)
              .withNote(
                  "the case at "
                      + place(cases.earlySpan)
                      + " gives "
                      + early
                      + " there, and this one gives "
                      + late);
    }
    return withCause(error, jump, cases);
  }

  private Diagnostic withCause(Diagnostic plain, Jump jump, Parting cases) {
    Diagnostic error = plain;
    if (Stream.of(cases.early, cases.late)
        .anyMatch(piece -> piece.inCrack() || !piece.closure().contains(jump.point()))) {
      error =
          error.withNote(
              "only a crack narrower than the tolerance lies between them, and they must agree in it");
    }
    if (jump.size().isEmpty()) {
      return error.withNote("the jump grows without limit along their common boundary");
    }
    return problem.tolerance().signum() == 0
        ? error
        : error.withNote(
            "that is more than the tolerance of "
                + Numbers.format(problem.tolerance())
                + " allows");
  }

  /** The remedy names a tolerance that allows the largest jump, and so all of them. */
  private static Diagnostic withJumpRemedy(Diagnostic error, Jump largest) {
    return error.withRemedy(
        largest
            .size()
            .map(
                size ->
                    "make the values agree, or join them with a short ramp; if the jump is only rounding, `tolerance "
                        + Numbers.format(Numbers.round(size, 2, RoundingMode.CEILING))
                        + ";` allows it")
            .orElse(
                "make the cases agree there or, if that is only rounding, bound the inputs with `domain` and set a `tolerance`"));
  }

  /** Two separate pieces whose values drift apart along a direction that both contain. */
  Diagnostic drift(Piece first, Piece second, Point direction) {
    Optional<Parting> parting = partingOf(first, second);
    String cases = parting.map(Parting::both).orElse("two pieces");
    return Diagnostic.error(
            Code.NO_NETWORK,
            parting.map(Parting::lateSpan).orElse(problem.signature().span()),
            "no network fits this domain: "
                + cases
                + " stay side by side while their values drift apart without limit")
        .withNote(
            "a network's slope is bounded, so it cannot keep up"
                + at(" in the direction ", direction))
        .withRemedy("bound the inputs with `domain`");
  }

  Diagnostic nothingCovered() {
    Span span =
        problem.graph().branchings().stream()
            .filter(branching -> branching.kind() == Branching.Kind.PARTIAL)
            .map(Branching::span)
            .findFirst()
            .orElse(problem.signature().span());
    return Diagnostic.error(
            Code.BAD_DOMAIN,
            span,
            "the domain is empty or flat: no case holds on a set with an interior")
        .withRemedy("check the directions of the comparisons");
  }

  /** A warning for each case in the function's own text that is never the first to hold. */
  List<Diagnostic> unreached(List<Piece> pieces) {
    Set<Choice> taken =
        pieces.stream().flatMap(piece -> piece.choices().stream()).collect(Collectors.toSet());
    Set<Integer> reached =
        taken.stream().map(Choice::branching).collect(Collectors.toCollection(TreeSet::new));
    List<Span> unreached = new ArrayList<>();
    for (int index : reached) {
      Branching branching = problem.graph().branchings().get(index);
      if (branching.call().isEmpty()
          && (branching.kind() == Branching.Kind.CASES
              || branching.kind() == Branching.Kind.PARTIAL)) {
        IntStream.range(0, branching.arms().size())
            .filter(arm -> !taken.contains(new Choice(index, arm)))
            .forEach(arm -> unreached.add(branching.arms().get(arm).span()));
      }
    }
    Function<Span, Diagnostic> warning =
        span ->
            Diagnostic.warning(Code.UNREACHED_CASE, span, "this case is never reached")
                .withRemedy(
                    "remove it, or check its condition against the domain and the cases above it");
    return unreached.size() > MAX_SHOWN
        ? List.of(
            warning
                .apply(unreached.get(0))
                .withNote("nor are " + (unreached.size() - 1) + " later cases"))
        : unreached.stream().map(warning).toList();
  }

  /** The outermost branching at which two pieces take different arms, the earlier arm first. */
  private record Parting(
      Branching branching, Piece early, Span earlySpan, Piece late, Span lateSpan) {
    Set<Span> spans() {
      return new HashSet<>(List.of(earlySpan, lateSpan));
    }

    String both() {
      return earlySpan.line() == lateSpan.line()
          ? "the cases at " + place(earlySpan) + " and " + place(lateSpan)
          : "the cases on lines " + earlySpan.line() + " and " + lateSpan.line();
    }
  }

  private Optional<Parting> partingOf(Piece a, Piece b) {
    for (Choice mine : a.choices()) {
      for (Choice other : b.choices()) {
        if (mine.branching() == other.branching() && mine.arm() != other.arm()) {
          if (mine.arm() > other.arm()) {
            return Optional.of(parting(b, other, a, mine));
          }
          return Optional.of(parting(a, mine, b, other));
        }
      }
    }
    return Optional.empty();
  }

  private Parting parting(Piece early, Choice earlyChoice, Piece late, Choice lateChoice) {
    Branching branching = problem.graph().branchings().get(earlyChoice.branching());
    return new Parting(
        branching,
        early,
        branching.arms().get(earlyChoice.arm()).span(),
        late,
        branching.arms().get(lateChoice.arm()).span());
  }

  /** The piece of a jump that is flat while the other is not. */
  private static Optional<Piece> flatOf(Jump jump) {
    if (jump.first().shape().isSolid() == jump.second().shape().isSolid()) {
      return Optional.empty();
    }
    return Optional.of(jump.first().shape().isSolid() ? jump.second() : jump.first());
  }

  private Diagnostic error(Code code, Span span, String message, Point point, Branching branching) {
    Diagnostic error = error(code, span, message, point);
    return branching
        .call()
        .filter(call -> !call.equals(span))
        .map(call -> error.withNote("reached through the call at " + place(call)))
        .orElse(error);
  }

  private Diagnostic error(Code code, Span span, String message, Point point) {
    return Diagnostic.error(code, span, message)
        .withWitness(problem.inputsAt(point).orElse(List.of()));
  }

  private String at(String lead, Point point) {
    return problem
        .inputsAt(point)
        .map(inputs -> lead + problem.signature().describe(inputs))
        .orElse("");
  }

  private static String valueOf(Piece piece, Jump jump) {
    return Numbers.format(piece.row(jump.output()).valueAt(jump.point()));
  }

  private static String rounded(BigFraction size) {
    return Numbers.format(Numbers.round(size, 9, RoundingMode.HALF_EVEN));
  }

  private static String place(Span span) {
    return span.line() + ":" + span.column();
  }
}
