package dev.cpwl.model.ir;

import dev.cpwl.model.Affine;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** A set of points, with every {@code not} pushed into the comparisons. */
public sealed interface Condition {
  /** The condition of {@code otherwise}. */
  Condition ALWAYS = new All(List.of());

  /** The points at which all of some forms are at most 0. */
  static Condition inside(List<Affine> halfSpaces) {
    return new All(
        halfSpaces.stream().<Condition>map(halfSpace -> new Below(halfSpace, false)).toList());
  }

  <R> R accept(Visitor<R> visitor);

  /** The complement. */
  Condition not();

  /** The same condition on other forms. */
  Condition map(UnaryOperator<Affine> change);

  /** Every form that is compared. */
  Stream<Affine> forms();

  /** Whether it holds, given which comparisons do. */
  boolean holds(Predicate<Below> comparisons);

  /** A pass over every kind of condition. */
  interface Visitor<R> {
    R below(Below condition);

    R all(All condition);

    R any(Any condition);
  }

  /** {@code form < 0} if strict, otherwise {@code form <= 0}. */
  record Below(Affine form, boolean strict) implements Condition {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.below(this);
    }

    /** Whether it holds where its form has a value. */
    public boolean isMetBy(BigFraction value) {
      return value.signum() < (strict ? 0 : 1);
    }

    @Override
    public Below not() {
      return new Below(form.negate(), !strict);
    }

    @Override
    public Below map(UnaryOperator<Affine> change) {
      return new Below(change.apply(form), strict);
    }

    @Override
    public Stream<Affine> forms() {
      return Stream.of(form);
    }

    @Override
    public boolean holds(Predicate<Below> comparisons) {
      return comparisons.test(this);
    }
  }

  /** The intersection of its parts. */
  record All(List<Condition> parts) implements Condition {
    public All {
      parts = List.copyOf(parts);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.all(this);
    }

    @Override
    public Any not() {
      return new Any(parts.stream().map(Condition::not).toList());
    }

    @Override
    public All map(UnaryOperator<Affine> change) {
      return new All(parts.stream().map(part -> part.map(change)).toList());
    }

    @Override
    public Stream<Affine> forms() {
      return parts.stream().flatMap(Condition::forms);
    }

    @Override
    public boolean holds(Predicate<Below> comparisons) {
      return parts.stream().allMatch(part -> part.holds(comparisons));
    }
  }

  /** The union of its parts. */
  record Any(List<Condition> parts) implements Condition {
    public Any {
      parts = List.copyOf(parts);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.any(this);
    }

    @Override
    public All not() {
      return new All(parts.stream().map(Condition::not).toList());
    }

    @Override
    public Any map(UnaryOperator<Affine> change) {
      return new Any(parts.stream().map(part -> part.map(change)).toList());
    }

    @Override
    public Stream<Affine> forms() {
      return parts.stream().flatMap(Condition::forms);
    }

    @Override
    public boolean holds(Predicate<Below> comparisons) {
      return parts.stream().anyMatch(part -> part.holds(comparisons));
    }
  }
}
