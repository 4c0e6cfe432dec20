package dev.cpwl.compiler;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Traits;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The proved properties of one output over the whole domain. Instances are immutable. All but the
 * extremes need the function's pieces, and throw {@link CpwlException} if there are too many.
 */
public final class OutputProperties {
  private final Traits traits;
  private final Supplier<Slopes> slopes;

  /** A value, and a point where the output takes it. */
  public record Extreme(BigFraction value, List<BigFraction> point) {}

  OutputProperties(Traits traits, Supplier<Slopes> slopes) {
    this.traits = traits;
    this.slopes = slopes;
  }

  /** Empty if the output has no lower bound. */
  public Optional<Extreme> minimum() {
    return traits.minimum().map(least -> new Extreme(least.value(), least.point()));
  }

  /** Empty if the output has no upper bound. */
  public Optional<Extreme> maximum() {
    return traits.maximum().map(greatest -> new Extreme(greatest.value(), greatest.point()));
  }

  /**
   * The least slope in an input, counted from 0, of any piece. Its sign does not tell what happens
   * across a gap in the domain: ask {@link #neverFalls}.
   */
  public BigFraction leastSlope(int input) {
    return slopes.get().trends().get(input).leastSlope();
  }

  /** The greatest slope in an input of any piece. */
  public BigFraction greatestSlope(int input) {
    return slopes.get().trends().get(input).greatestSlope();
  }

  /**
   * Whether it is proved that raising an input, from one point of the domain to another, never
   * lowers the output by more than the tolerance.
   */
  public boolean neverFalls(int input) {
    return slopes.get().trends().get(input).neverFalls().holds();
  }

  /** Whether it is proved that this never raises the output by more than the tolerance. */
  public boolean neverRises(int input) {
    return slopes.get().trends().get(input).neverRises().holds();
  }

  /**
   * A Lipschitz constant in the Euclidean norm, for any two points of the domain, or infinity if
   * none was found. It is the least one, rounded up, if the function is continuous and its domain
   * is convex. If the pieces disagree, it is that of a function within the tolerance of this one.
   */
  public double lipschitz() {
    return slopes.get().lipschitz().constant();
  }

  /** Whether the output is the max of its pieces' affine maps, within the tolerance. */
  public boolean isConvex() {
    return slopes.get().convex().holds();
  }

  /** Whether the output is the min of its pieces' affine maps, within the tolerance. */
  public boolean isConcave() {
    return slopes.get().concave().holds();
  }
}
