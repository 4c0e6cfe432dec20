package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes regions {@code A x <= b -> F x + g} as a piecewise function. */
public final class RegionWriter {
  /** The limits of an output, where it has them. */
  public record Limits(Optional<BigDecimal> low, Optional<BigDecimal> high) {
    private String around(String value) {
      String lowest = low.map(Numbers::format).orElse("");
      String highest = high.map(Numbers::format).orElse("");
      if (low.isPresent()) {
        return high.isPresent()
            ? "clamp(%s, %s, %s)".formatted(value, lowest, highest)
            : "max(%s, %s)".formatted(value, lowest);
      }
      return high.isPresent() ? "min(%s, %s)".formatted(value, highest) : value;
    }
  }

  private final ModelFile file;
  private final Script script;
  private final Tracking tracking;
  private final List<String> inputs;
  private final List<String> cases = new ArrayList<>();
  private int outputs;

  public RegionWriter(ModelFile file, Request request, int inputs, Tracking tracking) {
    this.file = file;
    this.script = new Script(file, request);
    this.tracking = tracking;
    this.inputs = script.declare(tracking.parameters(inputs)).elements();
  }

  /** Returns if a region with so many numbers could be added. */
  public void expect(long numbers) {
    script.allowance().expect(numbers);
  }

  /**
   * Adds the region that counts after those before it.
   *
   * @param label where the file has it, which is not text from the file
   * @param halfSpaces each row of A, with its number in b as the constant
   */
  public void add(String label, List<WeightedSum> halfSpaces, List<WeightedSum> allMaps) {
    List<WeightedSum> maps = script.kept(allMaps);
    if (maps.isEmpty()) {
      throw file.malformed(label + " has no affine map");
    }
    if (!cases.isEmpty() && maps.size() != outputs) {
      throw file.malformed(
          "the number of outputs is %d in %s, but %d in the first region"
              .formatted(maps.size(), label, outputs),
          "keep those that all regions have, with --outputs");
    }
    outputs = maps.size();
    Stream.concat(halfSpaces.stream(), maps.stream())
        .forEach(sum -> script.allowance().write(sum.weights().size() + 1));
    List<WeightedSum> atMostZero =
        halfSpaces.stream()
            .map(halfSpace -> halfSpace.withConstant(halfSpace.constant().negate()))
            .toList();
    cases.add("    // " + label + "\n" + Script.arm(atMostZero, inputs, value(allMaps)));
  }

  private String value(List<WeightedSum> allMaps) {
    List<Integer> kept = script.kept(IntStream.range(0, allMaps.size()).boxed().toList());
    // An output that is asked for twice cannot have its name twice.
    Optional<String> name =
        tracking.outputName().filter(any -> kept.stream().distinct().count() == kept.size());
    List<String> elements =
        kept.stream()
            .map(
                output ->
                    name.map(stem -> stem + (allMaps.size() == 1 ? "" : output) + ": ").orElse("")
                        + allMaps.get(output).text(inputs))
            .toList();
    if (outputs > 1) {
      return Script.block(elements.stream(), "      ");
    }
    return name.isPresent() ? Term.listing(elements).text() : elements.get(0);
  }

  /** Ends a function whose domain is the union of the regions. */
  public Imported finish() {
    return finish("  return piecewise {\n", "    otherwise -> undefined;\n  };\n");
  }

  /** Ends a function whose regions cover all inputs, and whose outputs are then clamped. */
  public Imported finishTotal(List<Limits> allLimits) {
    List<Limits> limits = script.kept(allLimits);
    if (limits.stream().allMatch(limit -> limit.low.isEmpty() && limit.high.isEmpty())) {
      return finish("  return piecewise {\n", "  };\n");
    }
    String z = script.freshName("z");
    String clamped =
        outputs == 1
            ? limits.get(0).around(z)
            : Term.lines(outputs, i -> limits.get(i).around(z + "[" + i + "]")).text();
    return finish("  let " + z + " = piecewise {\n", "  };\n  return " + clamped + ";\n");
  }

  private Imported finish(String opening, String closing) {
    if (cases.isEmpty()) {
      throw file.malformed("the controller has no regions");
    }
    return script.partition(
        new Imported.Body(opening, List.copyOf(cases), closing + "}\n"), outputs, tracking);
  }
}
