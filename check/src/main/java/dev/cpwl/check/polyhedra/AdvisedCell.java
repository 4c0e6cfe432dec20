package dev.cpwl.check.polyhedra;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The intersection of some walls, and what can be proved on it. A yes or a finite bound is a proof;
 * a no claims nothing. Doubles are tried first, and integers settle ties and unbounded cells.
 *
 * <p>A cell keeps its advisor's place between questions, so it serves one thread. Any thread may
 * derive its own from it.
 */
public final class AdvisedCell {
  /** Past this dimension a box costs more questions than it saves. */
  private static final int MAX_BOXED_DIMENSION = 64;

  private final Prover prover;
  private final Row zero;
  private final List<HalfSpace> walls;
  private Box box;
  private boolean tightened;
  private @Nullable Boolean empty;
  private Prover.@Nullable Advisor advisor;

  private AdvisedCell(Prover prover, Row zero, List<HalfSpace> walls, Box box) {
    this.prover = prover;
    this.zero = zero;
    this.walls = walls;
    this.box = box;
  }

  /** All of R^n. */
  public static AdvisedCell space(int dimension, Prover prover) {
    return new AdvisedCell(
        prover, Row.of(Affine.ZERO, dimension), List.of(), Box.everywhere(dimension));
  }

  public AdvisedCell cut(HalfSpace wall) {
    return cut(List.of(wall));
  }

  /** The part within some more walls. It starts from this cell's box. */
  public AdvisedCell cut(List<HalfSpace> more) {
    List<HalfSpace> all = new ArrayList<>(walls);
    all.addAll(more);
    Box narrowed = box;
    for (HalfSpace wall : more) {
      Budget.UNLIMITED.check();
      narrowed = narrowed.within(wall);
    }
    return new AdvisedCell(prover, zero, Collections.unmodifiableList(all), narrowed);
  }

  /** The part where some forms are all at most 0. */
  public AdvisedCell cutBy(List<Affine> forms) {
    return cut(forms.stream().map(form -> HalfSpace.of(formOf(form))).toList());
  }

  /** The same with no wall strict. */
  public AdvisedCell closure() {
    return walls.stream().noneMatch(HalfSpace::strict)
        ? this
        : new AdvisedCell(
            prover,
            zero,
            walls.stream().map(wall -> new HalfSpace(wall.row(), wall.offset(), false)).toList(),
            box);
  }

  public Row formOf(Affine form) {
    return Row.of(form, zero.dimension());
  }

  public Row zero() {
    return zero;
  }

  public List<HalfSpace> walls() {
    return walls;
  }

  /** A box that holds the cell. */
  public Box box() {
    return box;
  }

  public double[] estimateCentre() {
    return advisor().estimateCentre();
  }

  /** Where the search for the last bound ended. */
  public double[] estimatePoint() {
    return advisor().estimatePoint();
  }

  /** Whether a wall holds all over the cell. */
  public boolean implies(HalfSpace wall) {
    for (HalfSpace own : walls) {
      if (own.repeats(wall)) {
        return true;
      }
    }
    return wall.strict()
        ? cut(wall.complement()).isEmpty()
        : ceiling(wall.row(), zero, wall.offset()) <= wall.offset();
  }

  /** An upper bound on {@code a - b} that is at most the limit, or else infinity. */
  public double ceiling(Row a, Row b, double limit) {
    Budget.UNLIMITED.check();
    double rough = a.repeats(b) ? 0 : box.ceiling(a, b);
    if (rough <= Math.min(limit, 0)) {
      return rough;
    }
    double[] multipliers = advisor().estimateBound(a, b, limit);
    if (multipliers == null) {
      return Double.POSITIVE_INFINITY;
    }
    double bound = boundedBox().ceiling(a, b, walls, Farkas.Rounded.ofDense(false, multipliers));
    if (bound <= limit) {
      return bound;
    }
    Row gap = a.minus(b);
    bound =
        advisor()
            .bound(gap, limit)
            .filter(proof -> proof.scale().signum() > 0)
            .flatMap(
                proof ->
                    remainder(gap, proof)
                        .map(rest -> BigFraction.of(rest, proof.scale().multiply(gap.denominator))))
            .map(Numbers::roundUp)
            .orElse(Double.POSITIVE_INFINITY);
    return bound <= limit ? bound : isEmpty() ? limit : Double.POSITIVE_INFINITY;
  }

  /** The same in doubles alone and with no limit: a bound that ties may spoil, or infinity. */
  public double roughCeiling(Row a, Row b) {
    double[] multipliers = advisor().estimateBound(a, b, Double.POSITIVE_INFINITY);
    double bound =
        multipliers == null
            ? Double.NaN
            : boundedBox().ceiling(a, b, walls, Farkas.Rounded.ofDense(false, multipliers));
    return Double.isNaN(bound) ? Double.POSITIVE_INFINITY : bound;
  }

  /** The same, but it may stop at any bound within a limit. */
  public double roughCeiling(Row a, Row b, double limit) {
    double bound = a.repeats(b) ? 0 : box.ceiling(a, b);
    return bound <= limit ? bound : roughCeiling(a, b);
  }

  /** Whether doubles alone show that it has no point. */
  public boolean isPlainlyEmpty() {
    double[] multipliers = advisor().estimateContradiction();
    return multipliers != null
        && box.ceiling(zero, zero, walls, Farkas.Rounded.ofDense(false, multipliers)) < 0;
  }

  /** Whether it has no point: a sum of its walls says 0 < 0, or worse (Motzkin, 1936). */
  public boolean isEmpty() {
    if (empty == null) {
      empty = hasContradiction();
    }
    return empty;
  }

  private boolean hasContradiction() {
    if (advisor().estimateContradiction() == null) {
      return false;
    }
    if (isPlainlyEmpty()) {
      return true;
    }
    Optional<Prover.Certificate> proof = advisor().contradiction();
    boolean strict =
        proof.stream()
            .flatMap(found -> found.multipliers().entrySet().stream())
            .anyMatch(y -> y.getValue().signum() > 0 && walls.get(y.getKey()).strict());
    return proof
        .flatMap(found -> remainder(zero, found))
        .filter(rest -> rest.signum() < (strict ? 1 : 0))
        .isPresent();
  }

  /** Whether it has no interior. */
  public boolean isFlat() {
    List<HalfSpace> open =
        walls.stream()
            .map(
                wall ->
                    new HalfSpace(
                        wall.row(), wall.offset(), wall.strict() || !wall.row().isConstant()))
            .toList();
    return new AdvisedCell(prover, zero, open, box).isEmpty();
  }

  /** The constant that a certificate leaves, if it leaves no more and no multiplier is negative. */
  private Optional<BigInteger> remainder(Row form, Prover.Certificate proof) {
    BigInteger[] rest = new BigInteger[form.entries.length];
    Arrays.setAll(rest, i -> form.entries[i].multiply(proof.scale()));
    for (Map.Entry<Integer, BigInteger> y : proof.multipliers().entrySet()) {
      Budget.UNLIMITED.check();
      if (y.getValue().signum() < 0) {
        return Optional.empty();
      }
      BigInteger[] wall = walls.get(y.getKey()).exact().entries;
      Arrays.setAll(rest, i -> rest[i].subtract(wall[i].multiply(y.getValue())));
    }
    boolean level = Arrays.stream(rest, 0, rest.length - 1).allMatch(entry -> entry.signum() == 0);
    return level ? Optional.of(rest[rest.length - 1]) : Optional.empty();
  }

  private Box boundedBox() {
    return box.isBounded() ? box : tighten().box;
  }

  /** Shrinks the box to fit, at two questions an axis, and returns this cell. */
  public AdvisedCell tighten() {
    if (!tightened && zero.dimension() <= MAX_BOXED_DIMENSION) {
      box = Boxing.tightest(walls, box, zero, advisor());
      tightened = true;
    }
    return this;
  }

  private Prover.Advisor advisor() {
    if (advisor == null) {
      advisor = prover.advise(walls, zero.dimension());
    }
    return advisor;
  }
}
