package dev.cpwl.check;

import static dev.cpwl.check.Rejection.index;
import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Coordinates that are linear forms of some signals, in reduced row echelon form: each row has the
 * weight 1 on its first signal, the pivot, which no other row reads. So the rows are independent,
 * and a form in their span has on each coordinate the weight that it has on that row's pivot.
 */
final class Basis {
  final List<Affine> rows;
  private final int signals;
  private final boolean plain;

  private final List<Row> forms;
  private final Map<Affine, Affine> lifted = new ConcurrentHashMap<>();

  Basis(List<Affine> given, int signals) {
    this.rows = List.copyOf(given);
    requireEchelon(rows, signals);
    this.signals = signals;
    this.plain = rows.stream().allMatch(Affine::isVariable);

    this.forms = plain ? List.of() : rows.stream().map(row -> Row.of(row, signals)).toList();
  }

  private static void requireEchelon(List<Affine> rows, int signals) {
    String otherwise = "some coordinates are not in reduced row echelon form";
    BitSet pivots = new BitSet();
    for (Affine row : rows) {
      require(!row.isConstant() && row.constant().signum() == 0, otherwise);
      row.variables().forEach(signal -> index(signal, signals, "signal"));
      require(
          row.variable(0) >= pivots.length() && row.weight(0).equals(BigFraction.ONE), otherwise);
      pivots.set(row.variable(0));
    }
    require(
        rows.stream().allMatch(row -> row.variables().skip(1).noneMatch(pivots::get)), otherwise);
  }

  static Basis identity(int signals) {
    return new Basis(IntStream.range(0, signals).mapToObj(Affine::ofVariable).toList(), signals);
  }

  boolean isIdentity() {
    return rows.size() == signals;
  }

  /** Whether each coordinate is one signal, so that distances keep their meaning. */
  boolean isPlain() {
    return plain;
  }

  /** A form's terms in the signals, in the coordinates. Later variables are dropped. */
  Affine project(Affine form) {
    return Affine.of(
        rows.stream().map(row -> form.weightOf(row.variable(0))).toList(), form.constant());
  }

  /** Whether the coordinates tell all that a form reads of the signals. */
  boolean spans(Affine form) {
    Affine own = form.headBelow(signals);
    Affine projected = project(own);
    if (plain || lifted.containsKey(projected)) {
      return lift(projected).equals(own);
    }
    Row sum = combine(projected);
    BigInteger[] entries = sum.entries();
    boolean same =
        IntStream.rangeClosed(0, signals)
            .allMatch(
                i -> {
                  BigFraction weight = i < signals ? own.weightOf(i) : own.constant();
                  return entries[i]
                      .multiply(weight.getDenominator())
                      .equals(weight.getNumerator().multiply(sum.denominator()));
                });
    if (same) {
      lifted.put(projected, own);
    }
    return same;
  }

  /** A form of the coordinates, and of gates after them, as one of the signals and those gates. */
  Affine lift(Affine form) {
    if (isIdentity()) {
      return form;
    }
    int shift = signals - rows.size();
    if (plain) {
      return form.substitute(i -> i < rows.size() ? rows.get(i) : Affine.ofVariable(i + shift));
    }
    Affine head = form.headBelow(rows.size());
    Affine inputs =
        head.isConstant() ? head : lifted.computeIfAbsent(head, key -> combine(key).toAffine());
    return inputs.plus(form.minus(head).substitute(i -> Affine.ofVariable(i + shift)));
  }

  private Row combine(Affine form) {
    return Row.sum(forms, form::weightOf, form.constant());
  }
}
