package dev.cpwl.exchange;

import java.nio.file.Path;

/** A Jazzer target: any bytes are either refused with a message or give source that parses. */
public final class JsonFuzzer {
  private JsonFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Functions.assertRefusedOrValid(
        () -> Importer.json(new ModelFile(Path.of("m.json")), input, "f"));
  }
}
