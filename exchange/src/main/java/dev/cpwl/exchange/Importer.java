package dev.cpwl.exchange;

import dev.cpwl.exchange.controller.CImport;
import dev.cpwl.exchange.controller.MatImport;
import dev.cpwl.exchange.json.JsonImport;
import dev.cpwl.exchange.onnx.OnnxImport;
import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.vnnlib.PropertyImport;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Turns a network or an explicit controller, as another tool saved it, into .cpwl source. */
public final class Importer {
  private static final long MAX_BYTES = 200_000_000;

  /** The largest size of a protobuf message, and of a Java array. */
  private static final long MAX_ONNX_BYTES = Integer.MAX_VALUE - 8;

  private interface Reader {
    Imported read(ModelFile file, byte[] bytes, Request request);
  }

  private record Format(String name, List<String> endings, long limit, Reader reader) {}

  private static final List<Format> FORMATS =
      List.of(
          new Format("an ONNX model", List.of(".onnx"), MAX_ONNX_BYTES, OnnxImport::read),
          new Format("JSON", List.of(".json"), MAX_BYTES, JsonImport::read),
          new Format(
              "a C file", List.of(".c", ".h", ".cpp", ".hpp", ".ino"), MAX_BYTES, CImport::read),
          new Format("a MATLAB .mat file", List.of(".mat"), MAX_BYTES, MatImport::read));

  /** Formats that cannot be imported but are often tried, by their first bytes. */
  private static final Map<String, String> FOREIGN =
      Map.of(
          "PK\3\4", "a zip archive, such as a PyTorch .pt, Keras .keras or NumPy .npz file",
          "\211HDF", "an HDF5 file, such as a Keras .h5 model",
          "MATLAB ", "a MATLAB .mat file",
          "\37\213", "compressed with gzip",
          "version https://git-lfs", "a Git LFS pointer, whose content 'git lfs pull' fetches");

  /** The files in which frameworks keep a model that they can export to ONNX. */
  private static final List<String> CHECKPOINTS = List.of(".pt", ".pth", ".keras", ".h5");

  private Importer() {}

  /**
   * Reads a file, whose ending gives its format.
   *
   * @throws CpwlException if the file is unreadable, damaged, foreign or past a limit
   */
  public static Imported read(ModelFile file, Request request) {
    return read(file, file.read(formatOf(file).limit()), request);
  }

  /** A model's source with the assertion that a VNN-LIB property is not violated. */
  public static Imported withProperty(Imported model, ModelFile property) {
    return PropertyImport.read(property, property.read(MAX_BYTES), model);
  }

  private static Format formatOf(ModelFile file) {
    return FORMATS.stream()
        .filter(format -> file.endsWith(format.endings()))
        .findFirst()
        .orElseThrow(() -> unknownEnding(file));
  }

  static Imported read(ModelFile file, byte[] bytes, Request request) {
    Format format = formatOf(file);
    if (bytes.length == 0) {
      throw file.malformed("the file is empty");
    }
    String start = new String(bytes, 0, Math.min(bytes.length, 32), StandardCharsets.ISO_8859_1);
    FOREIGN.forEach(
        (magic, kind) -> {
          if (start.startsWith(magic) && !kind.equals(format.name())) {
            throw file.malformed("the file is not " + format.name() + ": it is " + kind);
          }
        });
    return format.reader().read(file, bytes, request);
  }

  private static CpwlException unknownEnding(ModelFile file) {
    Diagnostic error =
        file.error(Code.MODEL_FILE, "the file's ending names no format that can be imported")
            .withNote(
                "the formats are .onnx (a network), .json (a network or regions), .c or .h (an"
                    + " export of MPT, the Hybrid Toolbox or pdaqp) and .mat (regions)");
    return new CpwlException(
        file.endsWith(CHECKPOINTS) ? error.withRemedy("export the model to ONNX first") : error);
  }
}
