package dev.cpwl.codegen;

import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Outside;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Origin;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What the comment on generated code says, in plain text that a printer must escape.
 *
 * @param text the user's own doc comment, or a sentence in its place
 * @param facts a line each, such as {@code Outputs: 2}
 */
public record Description(String text, List<String> facts) {
  /** A domain with more half-spaces than this is counted rather than spelled out. */
  private static final int SHOWN_HALF_SPACES = 12;

  private static final int SHOWN_LAYERS = 24;

  private static final String OUTSIDE = "Outside the domain: ";

  public Description {
    facts = List.copyOf(facts);
  }

  public static Description of(Blueprint blueprint, Unit unit, List<String> assertions) {
    Program program = blueprint.program();
    Signature signature = program.signature();
    OptionalDouble rounding = blueprint.roundingBound();
    List<String> facts =
        new ArrayList<>(
            List.of(
                "Inputs: " + signature.declaredParameters(),
                "Outputs: " + outputs(signature),
                "Domain: " + domain(program.domain(), signature.inputNames()),
                OUTSIDE + outside(blueprint.options().outside()),
                "Network: " + network(program),
                "Proved error: "
                    + Numbers.format(blueprint.errorBound())
                    + inCracks(blueprint)
                    + ", before rounding",
                "Rounding error: "
                    + (rounding.isPresent()
                        ? "at most " + Numbers.format(rounding.getAsDouble())
                        : "no bound holds over the whole domain"),
                "Code: " + unit.shape(),
                "Operations in a call: at most " + Numbers.formatCount(blueprint.operations())));
    if (program.domain().isEverywhere()) {
      facts.removeIf(fact -> fact.startsWith(OUTSIDE));
    }
    facts.addAll(0, origin(signature.origin()));
    assertions.forEach(assertion -> facts.add("Proved assertion: " + assertion));
    return new Description(textOrTitle(signature.doc(), signature), facts);
  }

  /** Some of a function's doc comment or, if that is blank, a sentence in its place. */
  public static String textOrTitle(String text, Signature signature) {
    return text.isBlank()
        ? "The piecewise-linear function " + signature.name() + "."
        : text.strip();
  }

  private static List<String> origin(Origin origin) {
    return Stream.of(
            Stream.of(origin.file()).filter(file -> !file.isEmpty()).map(file -> "Source: " + file),
            origin.imports().stream().map(file -> "Import: " + file),
            origin.dataFiles().stream().map(file -> "Data file: " + file),
            origin.replacements().stream()
                .map(set -> "Replaced: " + set.name() + " = " + set.value()))
        .flatMap(lines -> lines)
        .toList();
  }

  private static String inCracks(Blueprint blueprint) {
    return blueprint.crackBound() > blueprint.errorBound()
        ? ", and " + Numbers.formatBound(blueprint.crackBound()) + " in cracks"
        : "";
  }

  private static String outside(Outside outside) {
    return switch (outside) {
      case EXTRAPOLATE -> "extrapolates";
      case CLAMP -> "stays within each output's range";
      case NAN -> "gives NaN";
    };
  }

  private static String outputs(Signature signature) {
    return signature.resultNames().isEmpty()
        ? String.valueOf(signature.outputs())
        : String.join(", ", signature.resultNames());
  }

  private static String domain(Domain domain, List<String> names) {
    List<String> parts = new ArrayList<>();
    if (domain.halfSpaces().stream().mapToInt(Affine::size).sum() > 2 * SHOWN_HALF_SPACES) {
      parts.add("a polyhedron with " + domain.halfSpaces().size() + " half-spaces");
    } else {
      domain.halfSpaces().forEach(halfSpace -> parts.add(halfSpace(halfSpace, names)));
    }
    if (!domain.regions().isEmpty()) {
      int count = domain.regions().size();
      parts.add(count == 1 ? "the convex hull of the cases" : "the union of " + count + " regions");
    }
    return parts.isEmpty() ? "all finite inputs" : String.join(" and ", parts);
  }

  private static String halfSpace(Affine halfSpace, List<String> names) {
    boolean flip = !halfSpace.isConstant() && halfSpace.weight(0).signum() < 0;
    Affine side =
        halfSpace.isConstant() ? halfSpace : halfSpace.times(halfSpace.weight(0).reciprocal());
    return side.withConstant(BigFraction.ZERO).format(names::get)
        + (flip ? " >= " : " <= ")
        + Numbers.format(side.constant().negate());
  }

  private static String network(Program program) {
    List<Integer> widths = program.layerWidths();
    long hidden = program.hiddenNeurons();
    String layers =
        widths.size() > SHOWN_LAYERS
            ? (widths.size() - 1) + " layers"
            : "layers " + widths.stream().map(String::valueOf).collect(Collectors.joining("-"));
    return layers + ", " + hidden + " hidden ReLU " + (hidden == 1 ? "neuron" : "neurons");
  }
}
