package dev.cpwl.codegen.kernel;

import dev.cpwl.codegen.loop.Expr;
import dev.cpwl.codegen.loop.Routine;
import dev.cpwl.codegen.loop.RoutineBuilder;
import dev.cpwl.codegen.loop.Table;
import dev.cpwl.codegen.loop.Type;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.codegen.plan.Membership;
import dev.cpwl.codegen.plan.Search;
import dev.cpwl.model.Optimize;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The code of the domain test that {@link Membership} describes. */
final class DomainKernel {
  private static final int MAX_UNROLLED_PRODUCTS = 200;

  private final Membership domain;
  private final int inputs;
  private final Optimize optimize;

  /** Whether entries other than {@code inDomain} make the test too. */
  private final boolean shared;

  private final Table box;
  private final Routine inside;
  private final Routine contains;

  DomainKernel(Blueprint blueprint) {
    domain = blueprint.membership();
    inputs = blueprint.program().signature().inputs();
    optimize = blueprint.options().optimize();
    shared = blueprint.testsDomain();
    double[] ends =
        IntStream.range(0, 2 * inputs)
            .mapToDouble(i -> i % 2 == 0 ? domain.low(i / 2) : domain.high(i / 2))
            .toArray();
    box = new Table.Reals("BOX", "Each input's least and greatest value.", ends);
    inside = inside();
    RoutineBuilder code = new RoutineBuilder("contains", "Whether the domain holds a point.");
    code.give(test(PassedPoint.taken(code, inputs), shared && optimize == Optimize.SPEED));
    contains = code.build();
  }

  /** The entry {@code inDomain}. */
  Routine entry() {
    RoutineBuilder code =
        new RoutineBuilder("inDomain", "Tests a point against the domain, allowing for rounding.");
    PassedPoint x = PassedPoint.in(code, code.parameter("inputs", Type.CONST_REALS), inputs);
    code.give(shared ? contains(x) : test(x, false));
    return code.build();
  }

  Expr contains(PassedPoint x) {
    return contains.call(x.arguments());
  }

  boolean isBox() {
    return domain.isBox();
  }

  /** Fetches the bounds of an input that is known only at run time, and gives their test. */
  UnaryOperator<Expr> boundsOf(RoutineBuilder code, Expr input) {
    if (IntStream.range(0, inputs)
        .allMatch(i -> domain.low(i) == domain.low(0) && domain.high(i) == domain.high(0))) {
      return x -> between(domain.low(0), x, domain.high(0));
    }
    Expr low = code.let("low", box.at(input.times(2)));
    Expr high = code.let("high", box.at(input.times(2).plus(1)));
    return x -> low.atMost(x).and(x.atMost(high));
  }

  /** With {@code quick}, it has shortcuts that take more code and change no result. */
  private Expr test(PassedPoint x, boolean quick) {
    List<Expr> tests = new ArrayList<>();
    if (PassedPoint.isSpread(inputs)) {
      tests.add(within(domain::low, x, domain::high));
    } else {
      tests.add(inBox().call(x.arguments()));
    }
    domain
        .first()
        .ifPresent(place -> tests.add(quick ? unrolled(place, x) : x.pass(inside, Expr.of(place))));
    domain.search().ifPresent(search -> tests.add(regions(search).call(x.arguments())));
    Expr whole = tests.stream().reduce(Expr::and).orElseThrow();
    return quick && PassedPoint.isSpread(inputs)
        ? domain.innerBox().map(inner -> within(inner::low, x, inner::high).or(whole)).orElse(whole)
        : whole;
  }

  private Expr within(IntToDoubleFunction lows, PassedPoint x, IntToDoubleFunction highs) {
    return IntStream.range(0, inputs)
        .mapToObj(i -> between(lows.applyAsDouble(i), x.at(i), highs.applyAsDouble(i)))
        .reduce(Expr::and)
        .orElse(new Expr.Truth(true));
  }

  /**
   * The test of a polyhedron, with its half-spaces written out if they are few. The sums are those
   * of {@link #inside}, which is left to decide the points that need the allowance for rounding.
   */
  private Expr unrolled(int polyhedron, PassedPoint x) {
    Expr looped = x.pass(inside, Expr.of(polyhedron));
    List<double[]> halfSpaces = domain.halfSpacesOf(polyhedron);
    if (!PassedPoint.isSpread(inputs) || halfSpaces.size() * inputs > MAX_UNROLLED_PRODUCTS) {
      return looped;
    }
    return halfSpaces.stream()
        .map(row -> x.form(row).atMost(Expr.real(0)))
        .reduce(Expr::and)
        .orElseThrow()
        .or(looped);
  }

  private static Expr between(double low, Expr x, double high) {
    return low == -high
        ? x.abs().atMost(Expr.real(high))
        : Expr.real(low).atMost(x).and(x.atMost(Expr.real(high)));
  }

  private Routine inBox() {
    RoutineBuilder code = new RoutineBuilder("inBox", "Whether every input is within its bounds.");
    Expr x = code.parameter("x", Type.CONST_REALS);
    code.count(
        "i",
        inputs,
        i ->
            code.when(
                boundsOf(code, i).apply(x.at(i)).not(), () -> code.give(new Expr.Truth(false))));
    code.give(new Expr.Truth(true));
    return code.build();
  }

  private Routine inside() {
    Table halfSpaces =
        new Table.Reals(
            "HALF_SPACES", "Each half-space's weights, then its constant.", domain.halfSpaces());
    Table sides =
        new Table.Ints(
            "SIDES", "The half-spaces of each polyhedron, then -1.", domain.sides().entries());
    RoutineBuilder code =
        new RoutineBuilder("inside", "Whether a point is in a polyhedron, allowing for rounding.");
    Expr polyhedron = code.parameter("polyhedron", Type.INT);
    PassedPoint x = PassedPoint.taken(code, inputs);
    along(
        code,
        sides,
        polyhedron,
        domain.sides().longest(),
        halfSpace -> {
          Expr at = code.let("at", halfSpace.times(inputs + 1));
          Expr excess = code.let("excess", x.form(code, halfSpaces, at));
          code.when(
              excess.atMost(Expr.real(0)).not(),
              () -> {
                Expr allowed = Expr.real(domain.allowance()).times(x.sizes(code, halfSpaces, at));
                code.when(excess.less(allowed).not(), () -> code.give(new Expr.Truth(false)));
              });
        });
    code.give(new Expr.Truth(true));
    return code.build();
  }

  private Routine regions(Search search) {
    Table unions =
        new Table.Ints(
            "UNIONS",
            "The polyhedra of each leaf, as places in SIDES, then -1.",
            domain.unions().entries());
    RoutineBuilder code =
        new RoutineBuilder("inRegion", "Whether any polyhedron at a point's leaf holds it.");
    PassedPoint x = PassedPoint.taken(code, inputs);
    along(
        code,
        unions,
        new WalkKernel("region", search, inputs, optimize).leaf(code, x),
        domain.unions().longest(),
        polyhedron -> code.when(x.pass(inside, polyhedron), () -> code.give(new Expr.Truth(true))));
    code.give(new Expr.Truth(false));
    return code.build();
  }

  /** A loop over the run that starts at a place in a table. */
  private static void along(
      RoutineBuilder code, Table runs, Expr first, int longest, Consumer<Expr> body) {
    Expr.Local next = code.let("next", first);
    code.repeat(
        Expr.of(Membership.END).less(runs.at(next)),
        longest,
        () -> {
          body.accept(runs.at(next));
          code.add(next, Expr.of(1));
        });
  }
}
