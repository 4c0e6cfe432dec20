package dev.cpwl.check.meshes;

import java.math.BigInteger;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** A position along a line, which may be infinite. It is only compared, so it is never reduced. */
public final class LinePosition {
  static final LinePosition BOTTOM = new LinePosition(BigInteger.ONE.negate(), BigInteger.ZERO);
  static final LinePosition TOP = new LinePosition(BigInteger.ONE, BigInteger.ZERO);

  private final BigInteger numerator;

  /** Positive, or 0 at infinity. */
  private final BigInteger denominator;

  private LinePosition(BigInteger numerator, BigInteger denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  static LinePosition of(BigInteger numerator, BigInteger denominator) {
    return new LinePosition(
        denominator.signum() < 0 ? numerator.negate() : numerator, denominator.abs());
  }

  /** The number; empty at infinity. */
  public Optional<BigFraction> value() {
    return isEnd() ? Optional.empty() : Optional.of(BigFraction.of(numerator, denominator));
  }

  boolean isEnd() {
    return denominator.signum() == 0;
  }

  int compare(LinePosition other) {
    return isEnd() || other.isEnd()
        ? Integer.compare(side(), other.side())
        : numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }

  private int side() {
    return isEnd() ? numerator.signum() : 0;
  }
}
