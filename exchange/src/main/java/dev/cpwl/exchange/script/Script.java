package dev.cpwl.exchange.script;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes one function as .cpwl source: its steps first, and after them the weights as constants.
 * Text from the imported file enters only through {@link NameSupply} and {@link #comment}.
 */
public final class Script {
  /** As many inputs, and as many outputs, as the language allows. */
  public static final int MAX_INPUTS = 10_000;

  private static final int MAX_DOC_LINES = 200;

  private final ModelFile file;
  private final Request request;
  private final Allowance allowance;
  private final NameSupply names = new NameSupply();
  private final String name;
  private final List<Signature.Parameter> parameters = new ArrayList<>();
  private final List<String> inputs = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();
  private final StringBuilder constants = new StringBuilder();
  private int layers;

  public Script(ModelFile file, Request request) {
    this.file = file;
    this.request = request;
    this.allowance = new Allowance(file);
    this.name = names.fresh(request.name());
  }

  public Allowance allowance() {
    return allowance;
  }

  String freshName(String wanted) {
    return names.fresh(wanted);
  }

  /** Adds parameters to the function, and gives the vector of their elements. */
  public Term declare(List<Signature.Parameter> added) {
    List<Term> terms = new ArrayList<>();
    for (Signature.Parameter parameter : added) {
      if (parameter.size() > MAX_INPUTS - inputs.size()) {
        throw file.past(MAX_INPUTS, "inputs");
      }
      String declared = names.fresh(parameter.name());
      parameters.add(new Signature.Parameter(declared, parameter.size(), parameter.vector()));
      Term term =
          parameter.vector()
              ? Term.named(declared, parameter.size())
              : Term.listing(List.of(declared));
      inputs.addAll(term.elements());
      terms.add(term);
    }
    return concatenate(terms);
  }

  /** A layer's sums: a matrix product, or a sum per row if the matrix would be mostly zeros. */
  public Term layer(List<WeightedSum> rows, Term senders) {
    Term x = let("h", senders);
    layers++;
    long weights = rows.stream().mapToLong(row -> row.weights().size()).sum();
    if (2 * weights <= (long) rows.size() * x.width()) {
      return Term.lines(rows.size(), row -> rows.get(row).text(x.elements()));
    }
    String matrix = constant("W", block(rows.stream().map(row -> dense(row, x.width())), ""));
    Term product = Term.of(matrix + " * " + x.text(), rows.size());
    return rows.stream().allMatch(row -> row.constant().signum() == 0)
        ? product
        : product.then("+", vector(rows.stream().map(WeightedSum::constant).toList()).text());
  }

  /** A constant vector, named as the present layer's bias. */
  public Term vector(List<BigDecimal> values) {
    return Term.named(constant("b", list(values.stream())), values.size());
  }

  /** A term under a name, which is a letter and the present layer's number unless it has one. */
  public Term let(String letter, Term term) {
    if (term.isNamed()) {
      return term;
    }
    String bound = names.fresh(letter + layers);
    body.append("  let ").append(bound).append(" = ").append(term.text()).append(";\n");
    return Term.named(bound, term.width());
  }

  /** Those of the model's outputs that were asked for. */
  public <T> List<T> kept(List<T> outputs) {
    for (int wanted : request.outputs()) {
      if (wanted >= outputs.size()) {
        String found = counted(outputs.size(), "output");
        throw new CpwlException(
            file.error(Code.ARGUMENTS, "there is no output " + wanted + ": the model has " + found)
                .withNote("outputs are counted from 0"));
      }
    }
    return request.outputs().isEmpty()
        ? outputs
        : request.outputs().stream().map(outputs::get).toList();
  }

  /**
   * Ends a network, whose result is some vectors one after the other, or their one element.
   *
   * @param outputNames used if there is one for each element
   */
  public Imported network(
      List<Term> results, List<String> outputNames, String doc, Guarantee guarantee) {
    Term result = concatenate(results);
    boolean named = outputNames.size() == result.width();
    if (!request.outputs().isEmpty()) {
      result = Term.listing(kept(let("y", result).elements()));
    }
    if (named) {
      List<String> labels = NameSupply.labels(kept(outputNames));
      List<String> values = let("y", result).elements();
      result = Term.lines(labels.size(), k -> labels.get(k) + ": " + values.get(k));
    }
    boolean vector = named || result.width() > 1;
    String text = vector ? result.text() : let("y", result).elements().get(0);
    if (!guarantee.regions().isEmpty()) {
      text = partial(guarantee.cases(inputs, vector ? let("y", result).text() : text));
    }
    Signature signature = signature(result.width(), vector);
    return new Imported(
        head(doc.isBlank() ? origin() : doc, signature) + guarantee.statements(inputs),
        new Imported.Body(body + "  return " + text + ";\n}\n", List.of(), constants.toString()),
        signature,
        summary("a network of " + counted(layers, "layer"), result.width()));
  }

  /** Ends a partition, whose result is the first of some cases that holds. */
  Imported partition(Imported.Body cases, int outputs, Tracking tracking) {
    Signature signature = signature(outputs, outputs > 1 || tracking.outputName().isPresent());
    return new Imported(
        head(origin() + "\n" + tracking.description(), signature),
        cases,
        signature,
        summary("a partition of " + counted(cases.cases().size(), "region"), outputs)
            + (tracking.incremental() ? ", for the change of the control input" : ""));
  }

  /** The case that gives a value where some forms are all at most 0. */
  public static String arm(List<WeightedSum> halfSpaces, List<String> inputs, String value) {
    String condition =
        halfSpaces.stream()
            .map(halfSpace -> halfSpace.atMostZero(inputs))
            .collect(Collectors.joining("\n      and "));
    return "    " + (halfSpaces.isEmpty() ? "0 <= 1" : condition) + "\n      -> " + value + ";\n";
  }

  /** The statement that gives each input's crack width. */
  public static String cracks(List<String> widths) {
    return "cracks "
        + (Set.copyOf(widths).size() == 1 ? widths.get(0) : Term.listing(widths).text());
  }

  private static String partial(Stream<String> cases) {
    return cases.collect(
        Collectors.joining("", "piecewise {\n", "    otherwise -> undefined;\n  }"));
  }

  private Signature signature(int outputs, boolean vector) {
    Span place = Span.ofFile(file.path().toString());
    return new Signature("", name, "", parameters, outputs, vector, place);
  }

  private String head(String doc, Signature signature) {
    return comment(doc) + "function %s(%s) {\n".formatted(name, signature.declaredParameters());
  }

  private String origin() {
    return "Imported from " + file.path().getFileName() + ".";
  }

  private String summary(String kind, int outputs) {
    if (outputs > MAX_INPUTS) {
      throw file.past(MAX_INPUTS, "outputs");
    }
    return "%s with %s and %s"
        .formatted(kind, counted(inputs.size(), "input"), counted(outputs, "output"));
  }

  private Term concatenate(List<Term> terms) {
    return terms.size() == 1
        ? terms.get(0)
        : Term.listing(terms.stream().flatMap(term -> let("y", term).elements().stream()).toList());
  }

  private String constant(String letter, String value) {
    String bound = names.fresh(letter + layers);
    constants.append("\nconst ").append(bound).append(" = ").append(value).append(";\n");
    return bound;
  }

  private static String dense(WeightedSum row, int width) {
    return list(
        IntStream.range(0, width).mapToObj(i -> row.weights().getOrDefault(i, BigDecimal.ZERO)));
  }

  private static String list(Stream<BigDecimal> values) {
    return values.map(Numbers::format).collect(Collectors.joining(", ", "[", "]"));
  }

  /** A vector with an element per line. */
  public static String block(Stream<String> elements, String indent) {
    String line = "\n" + indent + "  ";
    return elements.collect(Collectors.joining("," + line, "[" + line, "\n" + indent + "]"));
  }

  /** A doc comment that its text can neither end nor disguise. */
  static String comment(String text) {
    List<String> lines =
        text.strip()
            .lines()
            .limit(MAX_DOC_LINES)
            .map(line -> line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ").replace("*/", "* /"))
            .toList();
    return lines.size() == 1
        ? "/** " + lines.get(0) + " */\n"
        : lines.stream()
            .map(line -> (" * " + line).stripTrailing())
            .collect(Collectors.joining("\n", "/**\n", "\n */\n"));
  }

  private static String counted(int count, String thing) {
    return count + " " + thing + (count == 1 ? "" : "s");
  }
}
