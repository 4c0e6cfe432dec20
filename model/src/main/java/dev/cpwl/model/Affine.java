package dev.cpwl.model;

import dev.cpwl.model.ir.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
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

  /** Worked out when first needed, since most forms are never hashed; 0 until then. */
  private int hash;

  private Affine(int[] variables, BigFraction[] weights, BigFraction constant) {
    this.variables = variables;
    this.weights = weights;
    this.constant = constant;
  }

  /** The form with no variable. */
  public static Affine of(BigFraction constant) {
    return ZERO.withConstant(constant);
  }

  /** The form that gives variable {@code i} the weight {@code weights.get(i)}. */
  public static Affine of(List<BigFraction> weights, BigFraction constant) {
    Sum sum = sum().add(constant);
    int variable = 0;
    for (BigFraction weight : weights) {
      sum.add(weight, variable++);
    }
    return sum.build();
  }

  /** The form that is one variable. */
  public static Affine ofVariable(int variable) {
    return new Affine(new int[] {variable}, new BigFraction[] {BigFraction.ONE}, BigFraction.ZERO);
  }

  /** Starts a sum. Adding n terms costs n log n, where repeated {@link #plus} would cost n². */
  public static Sum sum() {
    return new Sum(Sum.FIRST_ROOM);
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

  /** Whether the form is one variable and nothing else. */
  public boolean isVariable() {
    return variables.length == 1 && constant.signum() == 0 && weights[0].equals(BigFraction.ONE);
  }

  /** Whether all its variables are below some number. */
  @Internal
  public boolean readsBelow(int end) {
    return isConstant() || variables[variables.length - 1] < end;
  }

  /** Its constant, and the terms of the variables below some number. */
  @Internal
  public Affine headBelow(int end) {
    return readsBelow(end) ? this : substitute(i -> i < end ? ofVariable(i) : ZERO);
  }

  public Affine withConstant(BigFraction value) {
    return new Affine(variables, weights, value);
  }

  public Affine plus(BigFraction value) {
    return value.signum() == 0 ? this : withConstant(Numbers.add(constant, value));
  }

  public Affine plus(Affine other) {
    if (other.isConstant()) {
      return plus(other.constant);
    }
    return isConstant() ? other.plus(constant) : merge(other, Numbers::add);
  }

  public Affine minus(Affine other) {
    return merge(other, Numbers::subtract);
  }

  public Affine negate() {
    return map(number -> Numbers.subtract(BigFraction.ZERO, number));
  }

  public Affine times(BigFraction factor) {
    if (factor.signum() == 0) {
      return ZERO;
    }
    return factor.equals(BigFraction.ONE) ? this : map(number -> Numbers.multiply(factor, number));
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
      total = Numbers.add(total, Numbers.multiply(weights[term], values.apply(variables[term])));
    }
    return total;
  }

  /** Combines the two weights of each variable, and the two constants, in one pass over both. */
  private Affine merge(Affine other, BinaryOperator<BigFraction> operator) {
    Sum sum = new Sum(size() + other.size());
    int mine = 0;
    int theirs = 0;
    while (mine < size() || theirs < other.size()) {
      int left = mine < size() ? variables[mine] : Integer.MAX_VALUE;
      int right = theirs < other.size() ? other.variables[theirs] : Integer.MAX_VALUE;
      BigFraction a = left <= right ? weights[mine++] : BigFraction.ZERO;
      BigFraction b = right <= left ? other.weights[theirs++] : BigFraction.ZERO;
      sum.add(operator.apply(a, b), Math.min(left, right));
    }
    return sum.add(operator.apply(constant, other.constant)).build();
  }

  private Affine map(UnaryOperator<BigFraction> scaling) {
    BigFraction[] scaled = new BigFraction[weights.length];
    Arrays.setAll(scaled, term -> scaling.apply(weights[term]));
    return new Affine(variables, scaled, scaling.apply(constant));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Affine that
            && Arrays.equals(variables, that.variables)
            && constant.equals(that.constant)
            && Arrays.equals(weights, that.weights));
  }

  @Override
  public int hashCode() {
    int known = hash;
    if (known == 0) {
      known =
          31 * (31 * Arrays.hashCode(variables) + Arrays.hashCode(weights)) + constant.hashCode();
      hash = known;
    }
    return known;
  }

  @Override
  public String toString() {
    return format(variable -> "v" + variable);
  }

  /** The form as text, such as {@code 2*x - y + 0.5}, given the name of each variable. */
  @Internal
  public String format(IntFunction<String> names) {
    StringBuilder text = new StringBuilder();
    for (int term = 0; term < size(); term++) {
      BigFraction size = weights[term].abs();
      appendSign(text, weights[term]);
      text.append(size.equals(BigFraction.ONE) ? "" : Numbers.format(size) + "*")
          .append(names.apply(variables[term]));
    }
    if (isConstant() || constant.signum() != 0) {
      appendSign(text, constant);
      text.append(Numbers.format(constant.abs()));
    }
    return text.toString();
  }

  private static void appendSign(StringBuilder text, BigFraction value) {
    if (!text.isEmpty()) {
      text.append(value.signum() < 0 ? " - " : " + ");
    } else if (value.signum() < 0) {
      text.append('-');
    }
  }

  /**
   * A sum being added up. Terms are only listed as they come. Whenever the list is full they are
   * sorted and those of one variable joined, so it holds at most a few times the result's terms.
   */
  public static final class Sum {
    private static final int FIRST_ROOM = 8;

    private int[] variables;
    private BigFraction[] weights;
    private int size;
    private boolean rising = true;
    private BigFraction constant = BigFraction.ZERO;

    private Sum(int room) {
      variables = new int[room];
      weights = new BigFraction[room];
    }

    public Sum add(BigFraction value) {
      constant = Numbers.add(constant, value);
      return this;
    }

    public Sum add(BigFraction weight, int variable) {
      if (weight.signum() == 0) {
        return this;
      }
      if (size == variables.length) {
        join();
        int room = Math.max(variables.length, 2 * size + FIRST_ROOM);
        variables = Arrays.copyOf(variables, room);
        weights = Arrays.copyOf(weights, room);
      }
      rising &= size == 0 || variables[size - 1] < variable;
      variables[size] = variable;
      weights[size++] = weight;
      return this;
    }

    public Sum add(Affine form) {
      return add(BigFraction.ONE, form);
    }

    public Sum add(BigFraction factor, Affine form) {
      for (int term = 0; term < form.size() && factor.signum() != 0; term++) {
        add(Numbers.multiply(factor, form.weights[term]), form.variables[term]);
      }
      return add(Numbers.multiply(factor, form.constant));
    }

    public Affine build() {
      join();
      return new Affine(Arrays.copyOf(variables, size), Arrays.copyOf(weights, size), constant);
    }

    /** Leaves one term for each variable whose weights do not cancel, in rising order. */
    private void join() {
      if (rising) {
        return;
      }
      long[] order = new long[size];
      Arrays.setAll(order, term -> (long) variables[term] << Integer.SIZE | term);
      Arrays.sort(order);
      BigFraction[] listed = Arrays.copyOf(weights, size);
      size = 0;
      for (long entry : order) {
        int variable = (int) (entry >> Integer.SIZE);
        BigFraction weight = listed[(int) entry];
        if (size > 0 && variables[size - 1] == variable) {
          weight = Numbers.add(weights[--size], weight);
        }
        if (weight.signum() != 0) {
          variables[size] = variable;
          weights[size++] = weight;
        }
      }
      rising = true;
    }
  }
}
