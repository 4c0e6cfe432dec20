package dev.cpwl.exchange;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** Turns a network in JSON or ONNX, or a partition in JSON, into .cpwl source. */
public final class Importer {
  private static final long MAX_JSON_BYTES = 200_000_000;

  /** What people have at hand instead of an ONNX file, by the bytes that it starts with. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "PK\3\4", "a zip archive, such as a PyTorch .pt, Keras .keras or NumPy .npz file",
          "\211HDF", "an HDF5 file, such as a Keras .h5 model",
          "MATLAB ", "a MATLAB .mat file",
          "\37\213", "compressed with gzip",
          "version https://git-lfs", "a Git LFS pointer, whose content 'git lfs pull' fetches");

  private Importer() {}

  /**
   * Reads a file, whose ending gives its format.
   *
   * @param name for the function; what cannot be in a name is replaced
   * @throws CpwlException if the file is unreadable, damaged, foreign or past a limit
   */
  public static Imported read(Path path, String name) {
    ModelFile file = new ModelFile(path);
    String lowered = path.toString().toLowerCase(Locale.ROOT);
    boolean json = lowered.endsWith(".json");
    if (!json && !lowered.endsWith(".onnx")) {
      throw file.malformed(
          "only .onnx and .json files can be imported",
          "export the model to ONNX first, with torch.onnx.export or Keras's model.export");
    }
    byte[] bytes = file.read(json ? MAX_JSON_BYTES : Integer.MAX_VALUE - 8);
    return json ? json(file, bytes, name) : onnx(file, bytes, name);
  }

  static Imported onnx(ModelFile file, byte[] bytes, String name) {
    refuseForeign(file, bytes, "an ONNX model");
    return OnnxImport.read(file, bytes, name);
  }

  static Imported json(ModelFile file, byte[] bytes, String name) {
    refuseForeign(file, bytes, "JSON");
    JsonValue root = JsonValue.parse(file, new String(bytes, StandardCharsets.UTF_8));
    if (root.has("regions")) {
      return PartitionImport.read(file, root, name);
    }
    if (root.has("format")) {
      return NetworkImport.read(file, root, name);
    }
    throw file.malformed(
        "this JSON is neither a network nor a partition",
        "a network starts {\"format\": \"cpwl-network\", and a partition {\"regions\": [");
  }

  private static void refuseForeign(ModelFile file, byte[] bytes, String expected) {
    if (bytes.length == 0) {
      throw file.malformed("the file is empty");
    }
    String start = new String(bytes, 0, Math.min(bytes.length, 32), StandardCharsets.ISO_8859_1);
    FOREIGN.forEach(
        (magic, kind) -> {
          if (start.startsWith(magic)) {
            throw file.malformed("the file is not " + expected + ": it is " + kind);
          }
        });
  }
}
