package dev.cpwl.model;

import dev.cpwl.model.ir.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * An exact affine form: a constant plus a weighted sum of numbered variables.
 *
 * <p>Only terms with a weight other than 0 are held, in rising order of variable, so equal forms
 * are {@link #equals equal} objects. Instances are immutable.
 */
public final class Affine {
  /** The form that is 0 everywhere. */
  public static final Affine ZERO = new Affine(new int[0], new BigFraction[0], BigFraction.ZERO);

  private final int[] variables;
  private final BigFraction[] weights;
  private final BigFraction constant;
  private final int hash;

  private Affine(int[] variables, BigFraction[] weights, BigFraction constant) {
    this.variables = variables;
    this.weights = weights;
    this.constant = constant;
    this.hash =
        31 * (31 * Arrays.hashCode(variables) + Arrays.hashCode(weights)) + constant.hashCode();
  }

  /** The form with no variable. */
  public static Affine of(BigFraction constant) {
    return ZERO.withConstant(constant);
  }

  /** The form that gives variable {@code i} the weight {@code weights.get(i)}. */
  public static Affine of(List<BigFraction> weights, BigFraction constant) {
    int[] variables =
        IntStream.range(0, weights.size()).filter(i -> weights.get(i).signum() != 0).toArray();
    return new Affine(
        variables,
        Arrays.stream(variables).mapToObj(weights::get).toArray(BigFraction[]::new),
        constant);
  }

  /** The form that is one variable. */
  public static Affine ofVariable(int variable) {
    return new Affine(new int[] {variable}, new BigFraction[] {BigFraction.ONE}, BigFraction.ZERO);
  }

  /** Starts a sum. Adding n terms costs n log n, where repeated {@link #plus} would cost n². */
  public static Sum sum() {
    return new Sum();
  }

  /** The number of terms. */
  public int size() {
    return variables.length;
  }

  /** The variable of a term, counted from 0 below {@link #size}. */
  public int variable(int term) {
    return variables[term];
  }

  /** The weight of a term, counted from 0 below {@link #size}. */
  public BigFraction weight(int term) {
    return weights[term];
  }

  /** The weight of a variable: 0 if no term has it. */
  public BigFraction weightOf(int variable) {
    int term = Arrays.binarySearch(variables, variable);
    return term < 0 ? BigFraction.ZERO : weights[term];
  }

  /** The variables of the terms, rising. */
  public IntStream variables() {
    return Arrays.stream(variables);
  }

  public BigFraction constant() {
    return constant;
  }

  public boolean isConstant() {
    return variables.length == 0;
  }

  public Affine withConstant(BigFraction value) {
    return new Affine(variables, weights, value);
  }

  public Affine plus(BigFraction value) {
    return withConstant(constant.add(value));
  }

  public Affine plus(Affine other) {
    if (other.isConstant()) {
      return plus(other.constant);
    }
    return isConstant() ? other.plus(constant) : sum().add(this).add(other).build();
  }

  public Affine minus(Affine other) {
    return plus(other.negate());
  }

  public Affine negate() {
    return map(BigFraction::negate);
  }

  public Affine times(BigFraction factor) {
    if (factor.signum() == 0) {
      return ZERO;
    }
    return factor.equals(BigFraction.ONE) ? this : map(factor::multiply);
  }

  /** This form with each variable replaced by a form. */
  public Affine substitute(IntFunction<Affine> replacement) {
    Sum sum = sum().add(constant);
    for (int term = 0; term < size(); term++) {
      sum.add(weights[term], replacement.apply(variables[term]));
    }
    return sum.build();
  }

  /** The exact value, given each variable's. */
  public BigFraction evaluate(IntFunction<BigFraction> values) {
    BigFraction total = constant;
    for (int term = 0; term < size(); term++) {
      total = total.add(weights[term].multiply(values.apply(variables[term])));
    }
    return total;
  }

  private Affine map(UnaryOperator<BigFraction> scaling) {
    BigFraction[] scaled = new BigFraction[weights.length];
    Arrays.setAll(scaled, term -> scaling.apply(weights[term]));
    return new Affine(variables, scaled, scaling.apply(constant));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Affine that
        && hash == that.hash
        && constant.equals(that.constant)
        && Arrays.equals(variables, that.variables)
        && Arrays.equals(weights, that.weights);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return Numbers.format(this, variable -> "v" + variable);
  }

  /** A sum being added up. */
  public static final class Sum {
    private final SortedMap<Integer, BigFraction> terms = new TreeMap<>();
    private BigFraction constant = BigFraction.ZERO;

    private Sum() {}

    public Sum add(BigFraction value) {
      constant = constant.add(value);
      return this;
    }

    public Sum add(BigFraction weight, int variable) {
      terms.merge(variable, weight, BigFraction::add);
      return this;
    }

    public Sum add(Affine form) {
      for (int term = 0; term < form.size(); term++) {
        add(form.weights[term], form.variables[term]);
      }
      return add(form.constant);
    }

    public Sum add(BigFraction factor, Affine form) {
      for (int term = 0; term < form.size() && factor.signum() != 0; term++) {
        BigFraction weight = form.weights[term];
        add(
            weight.equals(BigFraction.ONE) ? factor : factor.multiply(weight),
            form.variables[term]);
      }
      return add(factor.multiply(form.constant));
    }

    public Affine build() {
      terms.values().removeIf(weight -> weight.signum() == 0);
      int[] variables = new int[terms.size()];
      int term = 0;
      for (int variable : terms.keySet()) {
        variables[term++] = variable;
      }
      return new Affine(variables, terms.values().toArray(new BigFraction[0]), constant);
    }
  }
}
