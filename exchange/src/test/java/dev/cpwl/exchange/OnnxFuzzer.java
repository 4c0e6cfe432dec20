package dev.cpwl.exchange;

import java.nio.file.Path;

/** A Jazzer target: any bytes are either refused with a message or give source that parses. */
public final class OnnxFuzzer {
  /** In a folder that does not exist, so that no input can name a file to read as external data. */
  private static final ModelFile FILE = new ModelFile(Path.of("no-such-folder", "m.onnx"));

  private OnnxFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    Functions.assertRefusedOrValid(() -> Importer.onnx(FILE, input, "f"));
  }
}
