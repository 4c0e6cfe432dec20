package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Limits;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Lowers conditions, with each {@code not} pushed into the comparisons and nesting flattened. */
final class Conditions {
  private final LocalScope scope;
  private final Function<Expr, Value> side;

  Conditions(LocalScope scope) {
    this(scope, scope::value);
  }

  /** Takes what gives the value of each side of a comparison. */
  Conditions(LocalScope scope, Function<Expr, Value> side) {
    this.scope = scope;
    this.side = side;
  }

  Condition lower(Expr condition) {
    return lower(condition, false, 0);
  }

  /** The half-spaces of a domain: a condition that is convex, and affine in some arguments. */
  List<Affine> halfSpaces(Expr domain, List<Value> arguments) {
    Condition condition = lower(domain);
    Set<Integer> given = new HashSet<>();
    for (Affine form : arguments.stream().flatMap(value -> value.elements().stream()).toList()) {
      scope.file().expansion().spend(1L + form.size(), domain.span());
      form.variables().forEach(given::add);
    }
    List<Affine> halfSpaces = new ArrayList<>();
    for (Condition part :
        condition instanceof Condition.All all ? all.parts() : List.of(condition)) {
      if (!(part instanceof Condition.Below halfSpace)) {
        throw Mistake.of(
            Code.BAD_DOMAIN,
            domain.span(),
            "a domain is convex: its comparisons are joined only by 'and'",
            "for a union, return a piecewise that ends in 'otherwise -> undefined'");
      }
      if (!halfSpace.form().variables().allMatch(given::contains)) {
        throw Mistake.of(
            Code.BAD_DOMAIN,
            domain.span(),
            "a domain compares only sums of the inputs: no max, min, abs, table or piecewise",
            "write out its sides, as in -1 <= x <= 1 for abs(x) <= 1");
      }
      halfSpaces.add(halfSpace.form());
    }
    return halfSpaces;
  }

  private Condition lower(Expr condition, boolean negated, int depth) {
    if (condition instanceof Expr.Not not) {
      return lower(not.operand(), negated ^ (not.count() % 2 == 1), depth);
    }
    if (condition instanceof Expr.Comparison comparison) {
      return compare(comparison, negated);
    }
    if (condition instanceof Expr.Junction junction) {
      boolean all = junction.all() ^ negated;
      // The depth counts changes between "and" and "or"; its sign says which came last.
      int level = depth != 0 && (depth > 0) == all ? Math.abs(depth) : Math.abs(depth) + 1;
      if (level > Limits.CONDITION_NESTING) {
        throw Mistake.of(
            Limits.exceeded(
                condition.span(),
                "'and' and 'or' are nested more than %s deep",
                Limits.CONDITION_NESTING,
                "split the case into several"));
      }
      return join(
          all, scope.each(junction.parts(), part -> lower(part, negated, all ? level : -level)));
    }
    throw Mistake.of(
        Code.MISPLACED,
        condition.span(),
        Words.quote(condition.span()) + " is not a condition",
        "write a comparison such as x > 0, or 'otherwise' for the last case");
  }

  private Condition compare(Expr.Comparison comparison, boolean negated) {
    List<Value> sides = scope.each(comparison.sides(), side);
    Span span = comparison.span();
    List<Condition> rows = new ArrayList<>();
    for (int link = 0; link < comparison.relations().size(); link++) {
      Value left = sides.get(link);
      Value right = sides.get(link + 1);
      Expr.Relation relation = comparison.relations().get(link);
      boolean strict = relation == Expr.Relation.LESS || relation == Expr.Relation.GREATER;
      int size = left.shape().with(right.shape(), span).size();
      for (int i = 0; i < size; i++) {
        if (relation != Expr.Relation.GREATER && relation != Expr.Relation.AT_LEAST) {
          rows.add(below(left.at(i), right.at(i), strict, negated, span));
        }
        if (relation != Expr.Relation.LESS && relation != Expr.Relation.AT_MOST) {
          rows.add(below(right.at(i), left.at(i), strict, negated, span));
        }
      }
    }
    return join(!negated, rows);
  }

  /** {@code low < high} or {@code low <= high}; the negation of one is the other, reversed. */
  private Condition below(Affine low, Affine high, boolean strict, boolean negated, Span span) {
    PaidSum difference = scope.file().algebra().combination(span);
    return negated
        ? new Condition.Below(difference.plus(high).minus(low).build(), !strict)
        : new Condition.Below(difference.plus(low).minus(high).build(), strict);
  }

  private static Condition join(boolean all, List<Condition> parts) {
    List<Condition> flat = new ArrayList<>();
    for (Condition part : parts) {
      if (all && part instanceof Condition.All inner) {
        flat.addAll(inner.parts());
      } else if (!all && part instanceof Condition.Any inner) {
        flat.addAll(inner.parts());
      } else {
        flat.add(part);
      }
    }
    if (flat.size() == 1) {
      return flat.get(0);
    }
    return all ? new Condition.All(flat) : new Condition.Any(flat);
  }
}
