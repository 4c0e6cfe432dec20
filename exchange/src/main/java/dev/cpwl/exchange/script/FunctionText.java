package dev.cpwl.exchange.script;

import dev.cpwl.check.Subject;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Condition;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The .cpwl source of one function that reads no file, under the names of a signature. As in an
 * imported file, its steps come first and its tables and weights follow as constants.
 */
public final class FunctionText {
  private final Signature signature;
  private final NameSupply names = new NameSupply();
  private final StringBuilder body = new StringBuilder();

  /** The name of each constant, by its value. */
  private final Map<String, String> constants = new LinkedHashMap<>();

  private FunctionText(Signature signature, List<Affine> halfSpaces) {
    this.signature = signature;
    ownNames().forEach(names::reserve);
    limit(halfSpaces);
  }

  /** A function with its domain, tolerance and cracks, and a remark after its own comment. */
  public static String of(Definition function, String remark) {
    FunctionText text = new FunctionText(function.signature(), function.halfSpaces());
    if (function.tolerance().signum() > 0) {
      text.state("tolerance " + ExactText.number(function.tolerance()));
    }
    function
        .cracks()
        .ifPresent(
            widths -> text.state(Script.cracks(widths.stream().map(ExactText::number).toList())));
    return text.finish(new GraphText(function.graph(), text).outputs(), remark);
  }

  /**
   * A function that is a {@code scattered} for each output.
   *
   * @param units what each input and its coordinates are divided by
   * @param values the outputs at each site
   */
  public static String ofSites(
      Signature signature,
      List<Affine> halfSpaces,
      List<BigFraction> units,
      List<List<BigFraction>> sites,
      List<List<BigFraction>> values,
      String remark) {
    FunctionText text = new FunctionText(signature, halfSpaces);
    List<String> axes = new ArrayList<>();
    for (String input : signature.inputNames()) {
      int axis = axes.size();
      String over =
          units.get(axis).equals(BigFraction.ONE) ? "" : " / " + ExactText.number(units.get(axis));
      axes.add(
          input + over + ", " + text.constant(constantName(input), column(sites, axis)) + over);
    }
    List<String> outputs =
        IntStream.range(0, signature.outputs())
            .mapToObj(output -> text.constant("VALUES", column(values, output)))
            .map(
                column ->
                    text.builtIn("scattered") + "(" + String.join(", ", axes) + ", " + column + ")")
            .toList();
    return text.finish(outputs, remark);
  }

  private static String column(List<List<BigFraction>> rows, int column) {
    return ExactText.vector(rows.stream().map(row -> row.get(column)).toList());
  }

  /**
   * The name for an input's coordinates: {@code RPM} for {@code rpm}, {@code X0} for {@code x[0]}.
   */
  static String constantName(String input) {
    return input.replaceAll("[\\[\\]]", "").toUpperCase(Locale.ROOT);
  }

  Signature signature() {
    return signature;
  }

  /** Both bounds of an input go in one statement, as do those that a vector's elements share. */
  private void limit(List<Affine> halfSpaces) {
    List<String> inputs = signature.inputNames();
    List<Interval> box = Subject.plainBox(halfSpaces, inputs.size());
    int first = 0;
    for (Signature.Parameter parameter : signature.parameters()) {
      boolean alike = Set.copyOf(box.subList(first, first + parameter.size())).size() == 1;
      Set<String> statements = new LinkedHashSet<>();
      for (int input = first; input < first + parameter.size(); input++) {
        Interval range = box.get(input);
        if (range.isBounded()) {
          statements.add(
              "domain %s <= %s <= %s"
                  .formatted(
                      ExactText.number(range.low().orElseThrow()),
                      alike ? parameter.name() : inputs.get(input),
                      ExactText.number(range.high().orElseThrow())));
        }
      }
      statements.forEach(this::state);
      first += parameter.size();
    }
    halfSpaces.stream()
        .filter(side -> side.size() != 1 || !box.get(side.variable(0)).isBounded())
        .forEach(
            side ->
                state("domain " + ExactText.condition(new Condition.Below(side, false), inputs)));
  }

  private void state(String statement) {
    body.append("  ").append(statement.replace("\n", "\n  ")).append(";\n");
  }

  /** States a value under a new name, and gives that name. */
  String let(String wanted, String value) {
    String name = names.fresh(wanted);
    state("let " + name + " = " + value);
    return name;
  }

  /** The name of a constant, which equal values share. */
  String constant(String wanted, String value) {
    return constants.computeIfAbsent(value, unseen -> names.fresh(wanted));
  }

  /**
   * The name of a built-in function.
   *
   * @throws CpwlException if the function or one of its inputs hides it
   */
  String builtIn(String name) {
    if (ownNames().anyMatch(name::equals)) {
      throw new CpwlException(
          Diagnostic.error(
                  Code.DUPLICATE_NAME,
                  signature.span(),
                  "the name '" + name + "' hides the built-in function that the result needs")
              .withRemedy("rename the function or input that has this name"));
    }
    return name;
  }

  private Stream<String> ownNames() {
    return Stream.concat(
        Stream.of(signature.name()),
        signature.parameters().stream().map(Signature.Parameter::name));
  }

  private String finish(List<String> outputs, String remark) {
    List<String> labels = signature.resultNames();
    List<String> elements =
        IntStream.range(0, outputs.size())
            .mapToObj(k -> (labels.isEmpty() ? "" : labels.get(k) + ": ") + outputs.get(k))
            .toList();
    state("return " + (signature.vectorResult() ? enclosed("[", elements, "]") : elements.get(0)));
    StringBuilder text = new StringBuilder();
    if (!signature.packageName().isEmpty()) {
      text.append("package ").append(signature.packageName()).append(";\n\n");
    }
    text.append(Script.comment(signature.doc() + "\n\n" + remark))
        .append("function %s(%s) {\n".formatted(signature.name(), signature.declaredParameters()))
        .append(body)
        .append("}\n");
    constants.forEach((value, name) -> text.append("\nconst " + name + " = " + value + ";\n"));
    return text.toString();
  }

  /** Some items between brackets: on one line if they are short, and otherwise a line to each. */
  static String enclosed(String open, List<String> items, String close) {
    String flat = String.join(", ", items);
    return flat.length() <= 72 && flat.indexOf('\n') < 0
        ? open + flat + close
        : open + ("\n" + String.join(",\n", items)).replace("\n", "\n  ") + close;
  }
}
