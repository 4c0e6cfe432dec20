package dev.cpwl.exchange.json;

import com.google.gson.stream.JsonWriter;
import dev.cpwl.exchange.script.Guarantee;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Script;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Domain;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Program;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/** The domain and the proved error as JSON, which an ONNX export holds as text in its metadata. */
public final class GuaranteeJson {
  static final String ERROR_BOUND = "errorBound";
  static final String DOMAIN = "domain";

  private static final int LONG_DIGITS = 15;

  private GuaranteeJson() {}

  /** A domain on one line. */
  public static String text(Program program) throws IOException {
    StringWriter text = new StringWriter();
    write(new JsonWriter(text), program);
    return text.toString();
  }

  /**
   * The half-spaces are exact, whatever the weights are rounded to, so the domain comes back the
   * same. The regions hold the cracks and the rim already, so no widths go with them.
   */
  static void write(JsonWriter json, Program program) throws IOException {
    Domain domain = program.domain();
    json.beginObject();
    halfSpaces(json.name("walls"), domain.halfSpaces());
    if (!domain.regions().isEmpty()) {
      json.name("regions").beginArray();
      for (List<Affine> region : domain.regions()) {
        halfSpaces(json, region);
      }
      json.endArray();
    }
    json.endObject();
  }

  /** From the entries of an ONNX model's metadata. */
  public static Guarantee read(
      ModelFile file, Optional<String> bound, Optional<String> domain, int inputs, Script script) {
    return read(
        bound.map(text -> JsonValue.parse(file, text)),
        domain.map(text -> JsonValue.parse(file, text)),
        inputs,
        script);
  }

  /** From a network's members, where those of other shapes are someone else's, and are ignored. */
  static Guarantee read(JsonValue network, int inputs, Script script) {
    return read(
        network.find(ERROR_BOUND).filter(JsonValue::isNumber),
        network.find(DOMAIN).filter(domain -> domain.has("walls")),
        inputs,
        script);
  }

  private static Guarantee read(
      Optional<JsonValue> bound, Optional<JsonValue> domain, int inputs, Script script) {
    Optional<JsonValue> cracks = domain.flatMap(held -> held.find("cracks"));
    List<BigDecimal> widths = elements(cracks).map(JsonValue::number).toList();
    if (cracks.isPresent()
        && (widths.size() != inputs || widths.stream().anyMatch(width -> width.signum() < 0))) {
      throw cracks.get().malformed("must have a width of at least 0 for each input");
    }
    return new Guarantee(
        bound.map(JsonValue::number),
        domain.map(held -> SumsJson.read(held.get("walls"), inputs, script)).orElse(List.of()),
        elements(domain.flatMap(held -> held.find("regions")))
            .map(region -> SumsJson.read(region, inputs, script))
            .toList(),
        widths);
  }

  private static Stream<JsonValue> elements(Optional<JsonValue> array) {
    return array.stream().flatMap(held -> held.elements().stream());
  }

  private static void halfSpaces(JsonWriter json, List<Affine> halfSpaces) throws IOException {
    SumsJson.write(
        json,
        halfSpaces.stream().map(GuaranteeJson::inDecimals).toList(),
        number -> Numbers.format(decimal(number)));
  }

  /** The same half-space, scaled so that a decimal of moderate size holds each number. */
  private static Affine inDecimals(Affine halfSpace) {
    BigInteger factor = BigInteger.ONE;
    for (int term = 0; term <= halfSpace.size(); term++) {
      BigFraction number = term < halfSpace.size() ? halfSpace.weight(term) : halfSpace.constant();
      BigInteger denominator = number.multiply(factor).getDenominator().abs();
      BigInteger tens = denominator.gcd(BigInteger.TEN.pow(denominator.bitLength()));
      factor = factor.multiply(denominator.divide(tens));
    }
    Affine scaled = halfSpace.times(BigFraction.of(factor));
    BigDecimal first = decimal(scaled.isConstant() ? scaled.constant() : scaled.weight(0));
    int digits = first.precision() - first.scale();
    return digits > LONG_DIGITS
        ? scaled.times(BigFraction.of(BigInteger.ONE, BigInteger.TEN.pow(digits - 1)))
        : scaled;
  }

  private static BigDecimal decimal(BigFraction number) {
    return new BigDecimal(number.getNumerator()).divide(new BigDecimal(number.getDenominator()));
  }
}
