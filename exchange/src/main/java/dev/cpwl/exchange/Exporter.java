package dev.cpwl.exchange;

import dev.cpwl.check.Proved;
import dev.cpwl.exchange.json.JsonExport;
import dev.cpwl.exchange.onnx.OnnxExport;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Cancellation;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** Writes a proved network in one format. */
public enum Exporter {
  JSON,
  ONNX,
  SPARSE_ONNX;

  /**
   * Rounds each weight to the nearest number of a type, and leaves the stream open.
   *
   * @return the warnings about the rounded network
   * @throws CpwlException if a weight is too large for the type, or the network for the format
   */
  public List<Diagnostic> write(Proved proved, Precision precision, OutputStream out) {
    Program program = proved.program();
    try {
      if (this == JSON) {
        JsonExport.write(program, precision, out);
      } else {
        OnnxExport.write(program, precision, this == SPARSE_ONNX, out);
      }
      return Cancellation.of(program, precision).stream().toList();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } catch (Precision.Overflow overflow) {
      Signature function = program.signature();
      String weight = String.valueOf(overflow.getMessage());
      throw new CpwlException(
          Diagnostic.error(
                  Code.NUMBER_RANGE,
                  function.span(),
                  "the network of '%s' has the coefficient %s, which is too large for a %s"
                      .formatted(function.name(), weight, precision.keyword()))
              .withRemedy(
                  Double.isFinite(Double.parseDouble(weight))
                      ? "export it without --float"
                      : "measure the inputs or outputs in other units"));
    }
  }
}
