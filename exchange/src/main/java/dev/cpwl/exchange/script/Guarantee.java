package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an export records beside its network: where that was proved, and to what error.
 *
 * @param halfSpaces sums of the inputs, all at most 0 on the domain
 * @param regions the half-spaces of each convex part; empty unless the domain is their union
 * @param cracks for each input, the width of the cracks between regions that belong to the domain;
 *     only older exports state any
 */
public record Guarantee(
    Optional<BigDecimal> errorBound,
    List<WeightedSum> halfSpaces,
    List<List<WeightedSum>> regions,
    List<BigDecimal> cracks) {
  /** That of a model from elsewhere. */
  public static final Guarantee NONE =
      new Guarantee(Optional.empty(), List.of(), List.of(), List.of());

  /** The lines that open the function's body. */
  String statements(List<String> inputs) {
    StringBuilder text = new StringBuilder();
    errorBound.ifPresent(
        bound ->
            text.append("  // Before its weights were rounded, this network was proved ")
                .append(
                    bound.signum() == 0 ? "equal to" : "within " + Numbers.format(bound) + " of")
                .append(" its source.\n"));
    halfSpaces.forEach(
        halfSpace -> text.append("  domain ").append(halfSpace.atMostZero(inputs)).append(";\n"));
    if (!regions.isEmpty() && !cracks.isEmpty()) {
      text.append("  ")
          .append(Script.cracks(cracks.stream().map(Numbers::format).toList()))
          .append(";\n");
    }
    return text.toString();
  }

  /** The cases that give a named value on each region. */
  Stream<String> cases(List<String> inputs, String value) {
    return regions.stream().map(region -> Script.arm(region, inputs, value));
  }
}
