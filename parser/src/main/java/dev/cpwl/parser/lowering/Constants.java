package dev.cpwl.parser.lowering;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Source;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.DataFiles;
import dev.cpwl.parser.input.Problems;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import dev.cpwl.parser.syntax.Expr;
import dev.cpwl.parser.syntax.SyntaxTree;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The values of a file's constants, which a condition that is given beside the file may use. */
public final class Constants {
  public static final Constants NONE = new Constants(Map.of(), Set.of());

  private final Map<String, Value> values;
  private final Set<String> names;

  Constants(Map<String, Value> values, Set<String> names) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
    this.names = Set.copyOf(names);
  }

  /** Whether the file has a constant of a name, be it numbers or text. */
  public boolean declares(String name) {
    return names.contains(name);
  }

  /** The half-spaces of a convex condition on some inputs. Its mistakes are reported. */
  public List<Affine> halfSpaces(
      List<Signature.Parameter> parameters, Source condition, Problems problems) {
    Span span = new Span(condition, 0, condition.text().length());
    SyntaxTree empty =
        new SyntaxTree("", List.of(), List.of(), Set.of(), condition.text().length());
    FileScope file = new FileScope(new Project(DataFiles.NONE, problems), condition, empty);
    file.expansion().allowFor(empty.tokens());
    values.forEach(file::define);
    List<Value> inputs = Value.inputs(parameters);
    LocalScope scope =
        new Inliner(file, inputs.stream().mapToInt(input -> input.shape().size()).sum()).scope();
    for (int i = 0; i < inputs.size(); i++) {
      scope.bind(new Expr.Name(span, parameters.get(i).name()), Optional.of(inputs.get(i)));
    }
    return SyntaxTree.readValue(new Expr.Name(span, ""), condition, problems)
        .filter(read -> knowsAll(read, parameters, problems))
        .flatMap(
            read -> scope.attempt(() -> new Conditions(scope).halfSpaces(read.value(), inputs)))
        .orElse(List.of());
  }

  private boolean knowsAll(
      Declaration.Constant read, List<Signature.Parameter> parameters, Problems problems) {
    List<String> inputs = parameters.stream().map(Signature.Parameter::name).toList();
    List<Expr.Name> unknown =
        read.uses().stream()
            .filter(name -> !inputs.contains(name.id()) && !values.containsKey(name.id()))
            .filter(name -> Builtin.named(name.id()).isEmpty())
            .toList();
    for (Expr.Name name : unknown) {
      problems.add(
          Diagnostic.error(
                  Code.UNKNOWN_NAME,
                  name.span(),
                  Words.quote(name.id()) + " is not an input or a constant")
              .withRemedy(
                  "the function's inputs are "
                      + Words.list(
                          parameters.stream()
                              .map(p -> p.name() + (p.vector() ? "[" + p.size() + "]" : ""))
                              .toList())));
    }
    return unknown.isEmpty();
  }
}
