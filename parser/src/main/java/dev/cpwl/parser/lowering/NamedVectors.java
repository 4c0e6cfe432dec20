package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Expr;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Lowers {@code [tax: t, net: pay - t]}, and the choice of an element by its name. */
final class NamedVectors {
  private static final String USAGE = "[tax: t, net: pay - t]";

  private NamedVectors() {}

  static Value of(Expr.Vector vector, LocalScope scope) {
    Set<String> names = new LinkedHashSet<>();
    List<Affine> elements = scope.each(vector.elements(), item -> lower(item, names, scope));
    return new Value(ValueShape.named(List.copyOf(names)), elements);
  }

  private static Affine lower(Expr item, Set<String> names, LocalScope scope) {
    if (!(item instanceof Expr.Labelled named)) {
      throw Mistake.of(
          Code.SHAPE,
          item.span(),
          "this element has no name, but others have",
          "name all of them or none, as in: " + USAGE);
    }
    if (!names.add(named.label().id())) {
      throw Mistake.of(
          Code.DUPLICATE_NAME,
          named.label().span(),
          "the vector already has an element " + Words.quote(named.label().id()),
          "give each a name of its own");
    }
    Value value = scope.value(named.value());
    if (!value.shape().isScalar()) {
      throw Mistake.of(
          Code.SHAPE,
          named.value().span(),
          "a named element is a number, not " + value.shape(),
          "name each number, as in: [left: v[0], right: v[1]]");
    }
    return value.at(0);
  }

  static Value element(Value target, Expr.Member member) {
    List<String> names = target.shape().names();
    String id = member.name().id();
    int at = names.indexOf(id);
    if (at >= 0) {
      return Value.of(target.at(at));
    }
    String remedy;
    if (!names.isEmpty()) {
      remedy = UnknownNames.nearest(id, names.stream()).orElse("it has " + Words.list(names));
    } else if (id.equals("T")) {
      remedy = "there is no transpose: write dot(c, x), or the matrix by rows";
    } else {
      remedy = "it is " + target.shape() + " without names; name elements as in: " + USAGE;
    }
    throw Mistake.of(
        Code.UNKNOWN_NAME,
        member.name().span(),
        Words.quote(member.target().span()) + " has no element " + Words.quote(id),
        remedy);
  }
}
