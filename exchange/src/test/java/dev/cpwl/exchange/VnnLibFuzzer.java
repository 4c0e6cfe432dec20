package dev.cpwl.exchange;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.vnnlib.PropertyImport;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** A Jazzer target: any bytes are either refused with a message or give source that parses. */
public final class VnnLibFuzzer {
  /** The function [x[0] + x[1], x[0] - x[1]]. */
  private static final Imported MODEL =
      Functions.read(
          "f.json",
          """
          {"format": "cpwl-network", "version": 1, "inputs": 2, "layers": [
            {"weights": [[0, 0, 1], [0, 1, 1], [1, 0, 1], [1, 1, -1]], "bias": [0, 0]}]}
          """
              .getBytes(StandardCharsets.UTF_8));

  private VnnLibFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Functions.assertRefusedOrValid(() -> read(input));
  }

  static Imported read(byte[] property) {
    return PropertyImport.read(new ModelFile(Path.of("p.vnnlib")), property, MODEL);
  }
}
