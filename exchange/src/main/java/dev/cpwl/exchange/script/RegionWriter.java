package dev.cpwl.exchange.script;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes regions {@code A x <= b -> F x + g} as a piecewise function on their union. */
public final class RegionWriter {
  private final ModelFile file;
  private final Script script;
  private final List<String> inputs;
  private final List<String> cases = new ArrayList<>();
  private int outputs;

  public RegionWriter(ModelFile file, Request request, int inputs) {
    this.file = file;
    this.script = new Script(file, request);
    this.inputs = script.declare(NameSupply.parameters(List.of(), inputs)).elements();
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
    String value =
        outputs == 1
            ? maps.get(0).text(inputs)
            : Script.block(maps.stream().map(map -> map.text(inputs)), "      ");
    List<WeightedSum> atMostZero =
        halfSpaces.stream()
            .map(halfSpace -> halfSpace.withConstant(halfSpace.constant().negate()))
            .toList();
    cases.add("    // " + label + "\n" + Script.arm(atMostZero, inputs, value));
  }

  public Imported finish() {
    if (cases.isEmpty()) {
      throw file.malformed("the controller has no regions");
    }
    return script.partition(cases, outputs);
  }
}
