package dev.cpwl.check.pieces;

import dev.cpwl.check.Rejection;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Numbers;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The affine maps of a graph's nodes on the current cell of a listing, and their substitution into
 * forms of the signals.
 *
 * <p>Substitution is most of the work of listing a network. So it adds integers over a common
 * denominator and reduces once. Successive cells differ in few nodes, so each form keeps its last
 * sum, and only the terms that have changed are taken out of that and put in anew.
 */
public final class AffineMaps {
  private final int inputs;
  private final @Nullable Row[] nodes;
  private final IdentityHashMap<Affine, Substitution> substitutions = new IdentityHashMap<>();

  public AffineMaps(Graph graph) {
    this.inputs = graph.inputs();
    this.nodes = new Row[graph.nodes().size()];
  }

  public boolean isKnown(int signal) {
    return signal < inputs || nodes[signal - inputs] != null;
  }

  /** Gives a node its map, and returns the step that takes this back. */
  public Runnable assume(int signal, Row map) {
    Row old = nodes[signal - inputs];
    nodes[signal - inputs] = map;
    return () -> nodes[signal - inputs] = old;
  }

  /** Whether a form is its own map. */
  public boolean readsOnlyInputs(Affine form) {
    return form.readsBelow(inputs);
  }

  /** A form of the signals as one of the inputs. */
  public Affine mapOf(Affine form) {
    return readsOnlyInputs(form) ? form : rowOf(form).toAffine();
  }

  /** The same as a row, in lowest terms. Several threads may ask, between assumptions. */
  public synchronized Row rowOf(Affine form) {
    if (form.isVariable() && !readsOnlyInputs(form)) {
      return node(form.variable(0));
    }
    return substitutions.computeIfAbsent(form, Substitution::new).current();
  }

  private Row node(int signal) {
    Row map = nodes[signal - inputs];
    if (map == null) {
      throw new Rejection("a value is read before it is known to be affine");
    }
    return map;
  }

  /** A form in integers, with the maps that were last put into it and what came of that. */
  private final class Substitution {
    private final Affine form;

    /** The terms' weights and then the constant, each times the denominator. */
    private final BigInteger[] weights;

    private final BigInteger denominator;

    /** The number of terms that read inputs. They come first. */
    private final int first;

    /** The map that each later term had in the last sum. */
    private final Row[] read;

    /** A common multiple of those maps' denominators. */
    private BigInteger common = BigInteger.ONE;

    /** The last sum, times that and the form's denominator. */
    private final BigInteger[] sum = new BigInteger[inputs + 1];

    private Row result;

    Substitution(Affine form) {
      BigFraction[] numbers = new BigFraction[form.size() + 1];
      Arrays.setAll(numbers, term -> term < form.size() ? form.weight(term) : form.constant());
      this.form = form;
      this.denominator = Numbers.commonDenominator(numbers);
      this.weights = Numbers.numerators(numbers, denominator);
      this.first = (int) form.variables().filter(signal -> signal < inputs).count();
      this.read = new Row[form.size() - first];
      this.result = afresh();
    }

    @SuppressWarnings("ReferenceEquality") // an equal map is only put in again
    Row current() {
      boolean changed = false;
      for (int i = 0; i < read.length; i++) {
        Row map = node(form.variable(first + i));
        if (map == read[i]) {
          continue;
        }
        if (!Numbers.lcm(common, map.denominator()).equals(common)) {
          result = afresh();
          return result;
        }
        add(weights[first + i].negate(), read[i]);
        add(weights[first + i], map);
        read[i] = map;
        changed = true;
      }
      if (changed) {
        result = inLowestTerms(sum, denominator.multiply(common));
      }
      return result;
    }

    private Row afresh() {
      Arrays.setAll(read, i -> node(form.variable(first + i)));
      common = Arrays.stream(read).map(Row::denominator).reduce(BigInteger.ONE, Numbers::lcm);
      Arrays.fill(sum, BigInteger.ZERO);
      for (int term = 0; term < first; term++) {
        sum[form.variable(term)] = weights[term].multiply(common);
      }
      sum[inputs] = weights[form.size()].multiply(common);
      for (int i = 0; i < read.length; i++) {
        add(weights[first + i], read[i]);
      }
      return inLowestTerms(sum, denominator.multiply(common));
    }

    private void add(BigInteger weight, Row map) {
      BigInteger factor = null;
      for (int column = 0; column <= inputs; column++) {
        if (map.entry(column).signum() != 0) {
          if (factor == null) {
            factor = weight.multiply(Numbers.quotient(common, map.denominator()));
          }
          sum[column] = sum[column].add(factor.multiply(map.entry(column)));
        }
      }
    }
  }

  private static Row inLowestTerms(BigInteger[] entries, BigInteger denominator) {
    BigInteger divisor = denominator;
    for (int i = 0; i < entries.length && !divisor.equals(BigInteger.ONE); i++) {
      divisor = divisor.gcd(entries[i]);
    }
    BigInteger[] reduced = new BigInteger[entries.length];
    for (int i = 0; i < entries.length; i++) {
      reduced[i] = Numbers.quotient(entries[i], divisor);
    }
    return Row.of(reduced, Numbers.quotient(denominator, divisor));
  }
}
