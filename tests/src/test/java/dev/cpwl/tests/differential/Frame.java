package dev.cpwl.tests.differential;

import dev.cpwl.model.Affine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The change of units between a tidy problem and the program that states it. Coordinate i of the
 * problem is {@code x[i] / unit_i + shift_i}, plus a multiple of one spare input if there is one,
 * along which all geometry is then degenerate. Values are multiplied by a unit of their own.
 */
final class Frame {
  private final Dice dice;
  private final List<Affine> coordinates = new ArrayList<>();
  private final int inputs;
  private final BigFraction valueUnit;

  /** A random frame whose units are powers of ten, up to some exponent either way. */
  Frame(Dice dice, int dimension, int exponent, boolean spareInput) {
    this.dice = dice;
    this.inputs = spareInput ? dimension + 1 : dimension;
    this.valueUnit = dice.power(-exponent, exponent);
    BigFraction common = dice.power(-exponent, exponent);
    boolean mixed = dice.oneIn(3);
    int shift = exponent > 0 && dice.oneIn(4) ? 300 : 0;
    for (int i = 0; i < dimension; i++) {
      coordinates.add(
          Affine.sum()
              .add(mixed ? dice.power(-exponent, exponent) : common, i)
              .add(spareInput ? dice.number() : BigFraction.ZERO, dimension)
              .add(dice.number().multiply(shift))
              .build());
    }
  }

  /** Half of all frames change nothing; the others have units from 1e-12 to 1e12. */
  static Frame any(Dice dice, int dimension) {
    return new Frame(dice, dimension, dice.oneIn(2) ? 0 : 12, dice.oneIn(5));
  }

  /** A program with some statements and a result per output. */
  String function(List<String> statements, String result) {
    return "function f(x["
        + inputs
        + "]) {\n"
        + statements.stream().map(line -> "  " + line + ";\n").collect(Collectors.joining())
        + "  return "
        + result
        + ";\n}\n";
  }

  BigFraction valueUnit() {
    return valueUnit;
  }

  /** A form of the problem's coordinates as an expression of the inputs. */
  String text(Affine form) {
    Affine moved = form.substitute(coordinates::get);
    StringJoiner sum = new StringJoiner(" + ");
    moved.variables().forEach(i -> sum.add(text(moved.weightOf(i)) + " * x[" + i + "]"));
    return sum.add(text(moved.constant())).toString();
  }

  static String text(BigFraction value) {
    BigInteger denominator = value.getDenominator().abs();
    return (value.signum() < 0 ? "-" : "")
        + value.getNumerator().abs()
        + (denominator.equals(BigInteger.ONE) ? "" : "/" + denominator);
  }

  /** Inputs at which the problem has some coordinates. */
  List<BigFraction> inputsAt(List<BigFraction> point) {
    BigFraction spare = dice.number();
    List<BigFraction> x = new ArrayList<>();
    for (int i = 0; i < point.size(); i++) {
      Affine coordinate = coordinates.get(i);
      BigFraction rest =
          coordinate.constant().add(coordinate.weightOf(point.size()).multiply(spare));
      x.add(point.get(i).subtract(rest).divide(coordinate.weightOf(i)));
    }
    x.add(spare);
    return x.subList(0, inputs);
  }
}
