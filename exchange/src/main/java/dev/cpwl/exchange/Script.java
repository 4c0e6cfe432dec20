package dev.cpwl.exchange;

import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Writes one function as .cpwl source: its steps first, and after them the weights as constants.
 * Text from the imported file enters only through {@link Names} and {@link #comment}.
 */
final class Script {
  /** As many inputs, and as many outputs, as the language allows. */
  static final int MAX_INPUTS = 10_000;

  private static final int MAX_NUMBERS = 2_000_000;
  private static final int MAX_DOC_LINES = 200;

  private final ModelFile file;
  private final Names names = new Names();
  private final String name;
  private final List<String> parameters = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();
  private final StringBuilder constants = new StringBuilder();
  private int inputs;
  private int layers;
  private long numbers;

  Script(ModelFile file, String name) {
    this.file = file;
    this.name = names.fresh(name);
  }

  /** Adds parameters to the function, and gives the vector of their elements. */
  Term declare(List<Signature.Parameter> added) {
    List<Term> terms = new ArrayList<>();
    for (Signature.Parameter parameter : added) {
      if (parameter.size() > MAX_INPUTS - inputs) {
        throw pastLimit(MAX_INPUTS, "inputs");
      }
      inputs += parameter.size();
      String declared = names.fresh(parameter.name());
      parameters.add(parameter.vector() ? declared + "[" + parameter.size() + "]" : declared);
      terms.add(
          parameter.vector()
              ? Term.named(declared, parameter.size())
              : Term.listing(List.of(declared)));
    }
    return concatenate(terms);
  }

  /** Counts numbers that will be written. Readers call it as they go, to stop early. */
  void count(int more) {
    numbers += more;
    if (numbers > MAX_NUMBERS) {
      throw pastLimit(MAX_NUMBERS, "weights and biases");
    }
  }

  /** A layer's sums: a matrix product, or a sum per row if the matrix would be mostly zeros. */
  Term layer(List<Row> rows, Term senders) {
    Term x = let("h", senders);
    layers++;
    long weights = rows.stream().mapToLong(row -> row.weights().size()).sum();
    if (2 * weights <= (long) rows.size() * x.width()) {
      return Term.of(block(rows.stream().map(row -> row.text(x.elements())), "  "), rows.size());
    }
    String matrix = constant("W", block(rows.stream().map(row -> dense(row, x.width())), ""));
    Term product = Term.of(matrix + " * " + x.text(), rows.size());
    return rows.stream().allMatch(row -> row.constant().signum() == 0)
        ? product
        : product.plus(vector(rows.stream().map(Row::constant).toList()));
  }

  /** A constant vector, named as the present layer's bias. */
  Term vector(List<BigDecimal> values) {
    return Term.named(constant("b", list(values.stream())), values.size());
  }

  /** A term under a name, which is a letter and the present layer's number unless it has one. */
  Term let(String letter, Term term) {
    if (term.isNamed()) {
      return term;
    }
    String bound = names.fresh(letter + layers);
    body.append("  let ").append(bound).append(" = ").append(term.text()).append(";\n");
    return Term.named(bound, term.width());
  }

  /** Ends a network, whose result is some vectors one after the other, or their one element. */
  Imported network(List<Term> results, String doc) {
    Term result = concatenate(results);
    String text = result.width() == 1 ? let("y", result).elements().get(0) : result.text();
    return finish(
        text, doc, "a network of " + counted(layers, "layer"), result.width(), Optional.empty());
  }

  /** Ends a partition, whose result is the first of some cases that holds. */
  Imported partition(List<String> cases, int regions, int outputs, BigFraction noise) {
    String text = cases.stream().collect(Collectors.joining("\n", "piecewise {\n", "\n  }"));
    return finish(
        text, "", "a partition of " + counted(regions, "region"), outputs, Optional.of(noise));
  }

  private Imported finish(
      String result, String doc, String kind, int outputs, Optional<BigFraction> noise) {
    if (outputs > MAX_INPUTS) {
      throw pastLimit(MAX_INPUTS, "outputs");
    }
    String summary =
        "%s with %s and %s".formatted(kind, counted(inputs, "input"), counted(outputs, "output"));
    String head =
        comment(doc.isBlank() ? "Imported from " + file.path().getFileName() + "." : doc)
            + "function %s(%s) {\n".formatted(name, String.join(", ", parameters));
    return new Imported(head, body + "  return " + result + ";\n}\n" + constants, summary, noise);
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

  private CpwlException pastLimit(int limit, String things) {
    return new CpwlException(
        file.error(
            Code.INPUT_LIMIT,
            String.format(Locale.ROOT, "the model is over the limit of %,d %s", limit, things)));
  }

  private static String dense(Row row, int width) {
    return list(
        IntStream.range(0, width).mapToObj(i -> row.weights().getOrDefault(i, BigDecimal.ZERO)));
  }

  private static String list(Stream<BigDecimal> values) {
    return values.map(Numbers::format).collect(Collectors.joining(", ", "[", "]"));
  }

  /** A vector with an element per line. */
  static String block(Stream<String> elements, String indent) {
    String line = "\n" + indent + "  ";
    return elements.collect(Collectors.joining("," + line, "[" + line, "\n" + indent + "]"));
  }

  /** A doc comment that its text can neither end nor disguise. */
  private static String comment(String text) {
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
