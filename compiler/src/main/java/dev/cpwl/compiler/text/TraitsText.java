package dev.cpwl.compiler.text;

import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Signature;
import dev.cpwl.model.ir.Slopes;
import dev.cpwl.model.ir.Traits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/** Words the properties of one output. */
final class TraitsText {
  private TraitsText() {}

  /** Each fact under its label. */
  static Map<String, String> of(Traits traits, Signature signature) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("minimum", reached(traits.minimum(), signature));
    facts.put("maximum", reached(traits.maximum(), signature));
    traits
        .slopes()
        .ifPresent(
            slopes -> {
              List<String> inputs = signature.inputNames();
              for (int input = 0; input < inputs.size(); input++) {
                facts.put("slope in " + inputs.get(input), along(slopes, input));
              }
              facts.put(
                  "Lipschitz", slopes.lipschitz().describe(value -> Numbers.format(value, 15)));
              facts.put("shape", slopes.describeShape());
            });
    return facts;
  }

  private static String reached(Optional<Traits.Reached> extreme, Signature signature) {
    return extreme
        .map(
            at ->
                Numbers.format(at.value())
                    + " at "
                    + signature.describe(at.point())
                    + (at.isExact() ? "" : " (" + at.describeBound() + ")"))
        .orElse("none: unbounded");
  }

  private static String along(Slopes slopes, int input) {
    BigFraction least = slopes.trends().get(input).leastSlope();
    BigFraction greatest = slopes.trends().get(input).greatestSlope();
    String range =
        least.equals(greatest)
            ? Numbers.format(least)
            : Numbers.format(least) + " to " + Numbers.format(greatest);
    return range + " (" + slopes.describeTrend(input) + ")";
  }
}
