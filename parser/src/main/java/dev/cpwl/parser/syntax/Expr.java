package dev.cpwl.parser.syntax;

import dev.cpwl.model.ir.Span;
import java.util.List;
import java.util.Optional;

/** An expression or a condition as it was written, without its parentheses. */
public sealed interface Expr {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** A pass over every kind of expression. */
  interface Visitor<R> {
    R literal(Literal e);

    R text(Text e);

    R undefined(Undefined e);

    R name(Name e);

    R call(Call e);

    R labelled(Labelled e);

    R index(Index e);

    R member(Member e);

    R vector(Vector e);

    R sum(Sum e);

    R product(Product e);

    R piecewise(Piecewise e);

    R test(Test e);
  }

  /** A number or a percentage, whose digits stay in the source until it is lowered. */
  record Literal(Span span, boolean negated) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  /** Text in quotes. */
  record Text(Span span, String value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.text(this);
    }
  }

  /** The word {@code undefined}. */
  record Undefined(Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.undefined(this);
    }
  }

  /** A name, with its accents composed so that equal-looking names are equal. */
  record Name(Span span, String id) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.name(this);
    }
  }

  /** {@code function(arguments)}, or {@code qualifier.function(arguments)}. */
  record Call(Span span, Optional<Expr> qualifier, Name function, List<Expr> arguments)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  /** {@code label: value}, as an item of a list. */
  record Labelled(Span span, Name label, Expr value) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.labelled(this);
    }
  }

  /** {@code target[index]}. */
  record Index(Span span, Expr target, Expr index) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.index(this);
    }
  }

  /** {@code target.name}: a named element of a vector, or a declaration of an imported file. */
  record Member(Span span, Expr target, Name name) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.member(this);
    }
  }

  /**
   * {@code [a, b]}: a vector, or a matrix if the elements are vectors. Elements may be labelled.
   */
  record Vector(Span span, List<Expr> elements) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.vector(this);
    }
  }

  /** An operand of a sum or a product; inverted if it is subtracted or divided by. */
  record Operand(Expr value, boolean inverted) {}

  /** {@code a + b - c}, and also {@code -a}. */
  record Sum(Span span, List<Operand> terms) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sum(this);
    }
  }

  /** {@code a * b / c}, and also {@code 2x}. */
  record Product(Span span, List<Operand> factors) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.product(this);
    }
  }

  /** {@code condition -> value}; the condition is empty for {@code otherwise}. */
  record Case(Span span, Optional<Expr> condition, Expr value) {}

  /** {@code piecewise { cases }}. The span is the keyword's. */
  record Piecewise(Span span, List<Case> cases) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.piecewise(this);
    }
  }

  /** What holds or does not, and has no value. */
  sealed interface Test extends Expr {
    @Override
    default <R> R accept(Visitor<R> visitor) {
      return visitor.test(this);
    }
  }

  /** How the two sides of a comparison relate. */
  enum Relation {
    LESS,
    AT_MOST,
    EQUAL,
    AT_LEAST,
    GREATER
  }

  /** {@code a <= b < c}, with one relation fewer than sides. */
  record Comparison(Span span, List<Expr> sides, List<Relation> relations) implements Test {}

  /** The {@code and} of its parts if {@code all}, otherwise their {@code or}. */
  record Junction(Span span, boolean all, List<Expr> parts) implements Test {}

  /** One or more {@code not}s, which negate if there is an odd number of them. */
  record Not(Span span, int count, Expr operand) implements Test {}
}
