package dev.cpwl.exchange.json;

import com.google.gson.FormattingStyle;
import com.google.gson.JsonPrimitive;
import com.google.gson.stream.JsonWriter;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Program;
import dev.cpwl.model.ir.Signature;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Writes a network as JSON, with only the weights that are not 0, and a line per weight. */
public final class JsonExport {
  static final String FORMAT = "cpwl-network";
  static final int VERSION = 1;

  private JsonExport() {}

  public static void write(Program program, Precision precision, OutputStream out)
      throws IOException {
    Signature signature = program.signature();
    Writer text = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    JsonWriter json = new JsonWriter(text);
    json.setFormattingStyle(FormattingStyle.PRETTY);
    json.beginObject();
    json.name("format").value(FORMAT);
    json.name("version").value(VERSION);
    json.name("inputs").value(signature.inputs());
    json.name("inputNames").jsonValue(names(signature.inputNames()));
    if (!signature.resultNames().isEmpty()) {
      json.name("outputNames").jsonValue(names(signature.resultNames()));
    }
    if (Double.isFinite(program.errorBound())) {
      json.name(GuaranteeJson.ERROR_BOUND).jsonValue(Numbers.format(program.errorBound()));
    }
    GuaranteeJson.write(json.name(GuaranteeJson.DOMAIN), program);
    json.name("layers").beginArray();
    for (List<Affine> layer : program.network().orElseThrow().layers()) {
      SumsJson.write(json, layer, weight -> Numbers.format(precision.round(weight)));
    }
    json.endArray().endObject();
    text.append('\n').flush();
  }

  private static String names(List<String> names) {
    return SumsJson.line(names.stream().map(name -> new JsonPrimitive(name).toString()));
  }
}
