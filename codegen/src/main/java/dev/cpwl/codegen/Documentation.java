package dev.cpwl.codegen;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** The Javadoc of a generated class. The user's text stays text: no markup or escape survives. */
final class Documentation {
  /** A domain with more walls than this is counted rather than spelled out. */
  private static final int SHOWN_WALLS = 12;

  private static final int SHOWN_LAYERS = 24;

  private Documentation() {}

  static String of(Program program, String shape, double errorBound, OptionalDouble roundingBound) {
    Signature signature = program.signature();
    String doc =
        signature.doc().isBlank()
            ? "The piecewise-linear function " + signature.name() + "."
            : signature.doc().strip();

    List<String> facts =
        List.of(
            "Inputs: " + inputs(signature),
            "Outputs: " + signature.outputs(),
            "Domain: " + domain(program.domain(), signature.inputNames()),
            "Network: " + network(program.layerWidths()),
            "Proved error: " + Numbers.format(errorBound) + ", before rounding",
            "Rounding error: "
                + (roundingBound.isPresent()
                    ? "at most " + Numbers.format(roundingBound.getAsDouble())
                    : "no bound holds over the whole domain"),
            "Code: " + shape);
    return doc.lines()
            .map(line -> line.isBlank() ? "<p>" : escape(line.strip()))
            .collect(Collectors.joining("\n"))
            .replaceAll("(<p>\n)+", "\n<p>")
        + "\n\n<ul>\n"
        + facts.stream().map(fact -> "  <li>" + escape(fact) + "\n").collect(Collectors.joining())
        + "</ul>\n\n"
        + "<p>All methods are thread-safe, and allocate nothing after a thread's first call. Outside\n"
        + "the domain they extrapolate. A NaN input that an output depends on gives NaN.\n";
  }

  private static String inputs(Signature signature) {
    return signature.parameters().stream()
        .map(input -> input.name() + (input.vector() ? "[" + input.size() + "]" : ""))
        .collect(Collectors.joining(", "));
  }

  private static String domain(Domain domain, List<String> names) {
    List<String> parts = new ArrayList<>();
    if (domain.walls().stream().mapToInt(Affine::size).sum() > 2 * SHOWN_WALLS) {
      parts.add("a polyhedron with " + domain.walls().size() + " walls");
    } else {
      domain.walls().forEach(wall -> parts.add(wall(wall, names)));
    }
    if (!domain.regions().isEmpty()) {
      parts.add("the union of " + domain.regions().size() + " regions");
    }
    return parts.isEmpty() ? "all finite inputs" : String.join(" and ", parts);
  }

  private static String wall(Affine wall, List<String> names) {
    boolean flip = !wall.isConstant() && wall.weight(0).signum() < 0;
    Affine side = wall.isConstant() ? wall : wall.times(wall.weight(0).reciprocal());
    return Numbers.format(side.withConstant(BigFraction.ZERO), names::get)
        + (flip ? " >= " : " <= ")
        + Numbers.format(side.constant().negate());
  }

  private static String network(List<Integer> widths) {
    long hidden = widths.subList(1, widths.size() - 1).stream().mapToLong(width -> width).sum();
    String layers =
        widths.size() > SHOWN_LAYERS
            ? (widths.size() - 1) + " layers"
            : "layers " + widths.stream().map(String::valueOf).collect(Collectors.joining("-"));
    return layers + ", " + hidden + " hidden ReLU " + (hidden == 1 ? "neuron" : "neurons");
  }

  /** One line of text, in ASCII that means nothing to javac, Javadoc or HTML. */
  static String escape(String text) {
    return text.codePoints()
        .mapToObj(Documentation::escape)
        .collect(Collectors.joining())
        .replace("*/", "*&#47;")
        .replaceFirst("^\\*", "&#42;");
  }

  private static String escape(int character) {
    return switch (character) {
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '&' -> "&amp;";
      case '@', '\\' -> "&#" + character + ";";
      default -> {
        if (Character.isISOControl(character)) {
          yield " ";
        }
        yield character < 0x80 ? Character.toString(character) : "&#" + character + ";";
      }
    };
  }
}
