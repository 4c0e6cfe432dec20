package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.DomainTest;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The test of whether a point is in the domain.
 *
 * <p>An inequality on one input becomes a bound, rounded to the nearest number; rounding keeps
 * order, so the rounding of any point of the domain passes. Any other inequality holds if {@code w
 * x + c - g |c| <= g |w| |x|}, where g covers the rounding of the inputs, the weights and the sum.
 *
 * <p>A polyhedron is a run of {@link #sides}, each the number of a half-space. A leaf is a run of
 * {@link #unions}, each the place of a polyhedron. Both kinds of run end with {@link #END}.
 */
public final class Membership {
  public static final int END = -1;

  private final Program program;
  private final Precision precision;
  private final int inputs;
  private final double[] lows;
  private final double[] highs;
  private final Forms halfSpaces = new Forms(this::round);
  private final Runs sides = new Runs();
  private final Runs unions = new Runs();
  private final OptionalInt first;
  private final Optional<Search> search;
  private int mostHalfSpaces;

  Membership(Program program, Precision precision) {
    this.program = program;
    this.precision = precision;
    DomainTest test = program.domainTest().orElseThrow();
    inputs = program.signature().inputs();
    lows = DoubleStream.generate(() -> -precision.max()).limit(inputs).toArray();
    highs = DoubleStream.generate(precision::max).limit(inputs).toArray();
    test.halfSpaces().stream().filter(halfSpace -> halfSpace.size() == 1).forEach(this::bound);
    // Two nearly parallel facets, each moved out by its allowance, meet far beyond the domain.
    // So the domain's bounding box is tested too.
    for (int input = 0; input < inputs; input++) {
      program.domain().box().get(input).halfSpacesOf(Affine.ofVariable(input)).forEach(this::bound);
    }
    List<Affine> slanted =
        test.halfSpaces().stream().filter(halfSpace -> halfSpace.size() != 1).toList();
    first = slanted.isEmpty() ? OptionalInt.empty() : OptionalInt.of(polyhedron(slanted));
    search =
        test.root().equals(DomainTest.EVERYWHERE)
            ? Optional.empty()
            : Optional.of(new Search(test.walk(), test.root(), this::union));
    mostHalfSpaces += slanted.size();
  }

  private void bound(Affine halfSpace) {
    int input = halfSpace.variable(0);
    BigFraction exact = halfSpace.constant().divide(halfSpace.weight(0)).negate();
    boolean upper = halfSpace.weight(0).signum() > 0;
    if (Math.abs(exact.doubleValue()) > precision.max() && (exact.signum() > 0) == upper) {
      return;
    }
    if (upper) {
      highs[input] = Math.min(highs[input], precision.round(exact));
    } else {
      lows[input] = Math.max(lows[input], precision.round(exact));
    }
  }

  private int union(List<List<Affine>> polyhedra) {
    Budget.UNLIMITED.check();
    mostHalfSpaces = Math.max(mostHalfSpaces, polyhedra.stream().mapToInt(List::size).sum());
    return unions.place(polyhedra.stream().map(this::polyhedron).toList());
  }

  private int polyhedron(List<Affine> itsHalfSpaces) {
    return sides.place(itsHalfSpaces.stream().map(halfSpaces::number).toList());
  }

  /** A half-space, scaled so that its largest weight is 1 in size. */
  private double[] round(Affine halfSpace) {
    Limits.checkHalfSpaces(halfSpaces.size() + inputs + 1, program);
    BigFraction largest =
        IntStream.range(0, halfSpace.size())
            .mapToObj(term -> halfSpace.weight(term).abs())
            .reduce(Numbers::max)
            .orElse(BigFraction.ONE);
    double[] row = new double[inputs + 1];
    for (int term = 0; term < halfSpace.size(); term++) {
      row[halfSpace.variable(term)] = precision.round(halfSpace.weight(term).divide(largest));
    }
    double constant = halfSpace.constant().divide(largest).doubleValue();
    constant = Math.max(-precision.max(), Math.min(precision.max(), constant));
    row[inputs] =
        precision.round(Math.max(-precision.max(), constant - allowance() * Math.abs(constant)));
    return row;
  }

  public double low(int input) {
    return lows[input];
  }

  public double high(int input) {
    return highs[input];
  }

  /** The g of the class comment. */
  public double allowance() {
    return precision.allowance(inputs);
  }

  /** Each half-space's weights, then its constant with its allowance taken off. */
  public double[] halfSpaces() {
    return halfSpaces.flat();
  }

  /** The rows of {@link #halfSpaces} that make up the polyhedron at a place in {@link #sides}. */
  public List<double[]> halfSpacesOf(int polyhedron) {
    return sides.entries.stream()
        .skip(polyhedron)
        .takeWhile(halfSpace -> halfSpace != END)
        .map(halfSpace -> halfSpaces.row(halfSpace).clone())
        .toList();
  }

  /** A box in which every point passes, if one is worth testing first. */
  public Optional<InnerBox> innerBox() {
    return InnerBox.of(program.domain(), precision);
  }

  public Runs sides() {
    return sides;
  }

  public Runs unions() {
    return unions;
  }

  /** The polyhedron that must hold any point of the domain. */
  public OptionalInt first() {
    return first;
  }

  /** The search for the polyhedra, one of which must hold it too. */
  public Optional<Search> search() {
    return search;
  }

  /** Whether the bounds on single inputs are the whole test. */
  public boolean isBox() {
    return first.isEmpty() && search.isEmpty();
  }

  /** Whether every finite point passes. */
  boolean isEverywhere() {
    return isBox()
        && IntStream.range(0, inputs)
            .allMatch(i -> lows[i] == -precision.max() && highs[i] == precision.max());
  }

  /** The most arithmetic operations in a test. */
  long operations() {
    return (isBox() ? 2L : 4L) * inputs
        + (2L * inputs + 1) * search.map(Search::depth).orElse(0)
        + (7L * inputs + 4) * mostHalfSpaces;
  }

  /** Lists of numbers, each stored once and followed by {@link #END}. */
  public static final class Runs {
    private final Map<List<Integer>, Integer> places = new HashMap<>();
    private final List<Integer> entries = new ArrayList<>();
    private int longest;

    private int place(List<Integer> run) {
      return places.computeIfAbsent(
          run,
          key -> {
            entries.addAll(run);
            entries.add(END);
            longest = Math.max(longest, run.size());
            return entries.size() - run.size() - 1;
          });
    }

    public int[] entries() {
      return entries.stream().mapToInt(entry -> entry).toArray();
    }

    public int longest() {
      return longest;
    }
  }
}
