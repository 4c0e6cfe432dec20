package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnxruntime.OrtException;
import dev.cpwl.check.Proved;
import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.Method;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Interpreter;
import dev.cpwl.model.ir.Numbers;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ProgramPart;
import dev.cpwl.synthesis.Settings;
import dev.cpwl.synthesis.Synthesis;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ExportTest {
  /** The function whose exports in version 1 are kept as files. */
  private static final String STORED =
      "/** A dead zone and a limit. */ function shape(a, v[2]) ="
          + " [max(a - 1, 0) + min(a + 1, 0), clamp(0.1 v[0] - v[1] / 3, -1, 1)];";

  /** Its matrices are nearly all zeros. An export with sparse initializers is kept as a file. */
  private static final String WIDE = "function f(x[72]) = abs(x) / 3 - 1;";

  static Stream<Arguments> cases() {
    return Stream.of(
            STORED,
            "function f(f) = 2 f - 1;",
            "function f(x) = 7;",
            "function f(x) = interpolate(x, [-3, -1, 0.5, 2], [1, -2, 0.1, 4]);",
            "function f(x[5]) = max(x) - min(x[0], x[1] / 7);",
            "function f(x, y) = piecewise { y >= 0 -> 0; x >= -y -> y; x <= y -> y; x >= 0 -> y + (-y - x) / 2; otherwise -> y + (x - y) / 2; };")
        .flatMap(text -> Arrays.stream(Method.values()).map(method -> Arguments.of(text, method)));
  }

  private static Proved prove(String text, Method method) {
    return Synthesis.of(Functions.parse(text), Settings.DEFAULT.withMethod(method))
        .prove(Set.of(ProgramPart.NETWORK));
  }

  private static byte[] bytes(Exporter format, Proved proved, Precision precision) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    format.write(proved, precision, out);
    return out.toByteArray();
  }

  private static Imported back(Exporter format, Proved proved) {
    return Functions.read(
        format == Exporter.JSON ? "m.json" : "m.onnx",
        bytes(format, proved, Precision.DOUBLE),
        Request.named("g"));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void onnxRuntimeAgreesWithTheInterpreter(String text, Method method) throws OrtException {
    Proved program = prove(text, method);
    Definition function = Functions.parse(text);
    for (Exporter format : List.of(Exporter.ONNX, Exporter.SPARSE_ONNX)) {
      OnnxRuntime.assertComputes(bytes(format, program, Precision.DOUBLE), function, 1e-12);
      OnnxRuntime.assertComputes(bytes(format, program, Precision.FLOAT), function, 1e-4);
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void everyFormatComesBackAsTheSameFunction(String text, Method method) {
    Proved program = prove(text, method);
    for (Exporter format : Exporter.values()) {
      assertSame(back(format, program), text);
    }
  }

  /** Never regenerate these files: they stand for what users have saved. */
  @Test
  void filesOfVersion1StillOpen() throws IOException {
    try (InputStream sparse = getClass().getResourceAsStream("sparse-initializers.onnx");
        InputStream json = getClass().getResourceAsStream("version-1.json");
        InputStream onnx = getClass().getResourceAsStream("version-1.onnx")) {
      assertSame(Functions.read("m.onnx", sparse.readAllBytes()), WIDE);
      assertSame(Functions.read("m.json", json.readAllBytes()), STORED);
      assertSame(Functions.read("m.onnx", onnx.readAllBytes()), STORED);
    }
  }

  private static void assertSame(Imported imported, String text) {
    Definition original = Functions.parse(text);
    Definition copy = Functions.parse(imported.text());
    assertThat(copy.signature().parameters()).isEqualTo(original.signature().parameters());
    for (double[] point : Functions.points(40, original.signature().inputs())) {
      assertThat(Functions.evaluate(copy, point))
          .containsExactly(Functions.evaluate(original, point), within(1e-12));
    }
  }

  @Test
  void theModelIsPlainAndNamed() throws IOException {
    byte[] bytes = bytes(Exporter.ONNX, prove(STORED, Method.PAPER), Precision.DOUBLE);
    GraphProto graph = ModelProto.parseFrom(bytes).getGraph();
    assertThat(graph.getNodeList()).extracting(NodeProto::getOpType).containsOnly("Gemm", "Relu");
    assertThat(graph.getNode(0).getAttributeList())
        .extracting(AttributeProto::getName, AttributeProto::getF, AttributeProto::getI)
        .containsExactly(tuple("alpha", 1f, 0L), tuple("beta", 1f, 0L), tuple("transB", 0f, 1L));
    assertThat(graph.getInput(0).getName()).isEqualTo("input");
    assertThat(graph.getInput(0).getDocString()).isEqualTo("a, v[0], v[1]");
    assertThat(graph.getOutput(0).getName()).isEqualTo("shape");
  }

  @ParameterizedTest
  @CsvSource({"1e39, FLOAT", "1e309, DOUBLE"})
  void aWeightThatOverflowsIsRefused(String weight, Precision precision) {
    Proved program = prove("function f(x) = " + weight + " * x;", Method.OPTIMIZED);
    for (Exporter export : Exporter.values()) {
      Diagnostic refusal = Functions.refusal(() -> bytes(export, program, precision));
      assertThat(refusal.code()).isEqualTo(Code.NUMBER_RANGE);
      assertThat(refusal.message()).contains(weight);
    }
  }

  @ParameterizedTest
  @EnumSource
  void theDomainComesBackExactly(Exporter format) {
    String text =
        "function f(x, y) { domain -1/3 <= x <= 2 and x/7 + y <= 1e-30; return abs(x - y); }";
    Imported copy = back(format, prove(text, Method.OPTIMIZED));
    assertThat(copy.text()).contains("proved equal to its source");
    assertThat(directions(Functions.parse(copy.text()).halfSpaces()))
        .containsExactlyInAnyOrderElementsOf(directions(Functions.parse(text).halfSpaces()));
  }

  private static List<Affine> directions(List<Affine> halfSpaces) {
    return halfSpaces.stream()
        .map(halfSpace -> halfSpace.times(halfSpace.weight(0).abs().reciprocal()))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aPartialDomainComesBackWithNoSecondRimAndWithTheProvedError(Exporter format) {
    Proved proved =
        prove(
            "function f(x) { tolerance 1e-3; cracks 1e-6; return piecewise { 0 <= x <= 1 -> x;"
                + " 1 <= x <= 2 -> 1.0001; 3 <= x <= 4 -> x; otherwise -> undefined }; }",
            Method.OPTIMIZED);
    String text = back(format, proved).text();
    assertThat(text)
        .doesNotContain("cracks")
        .contains("proved within " + Numbers.format(proved.program().errorBound()));
    Graph copy = Functions.parse(text).graph();
    assertThat(
            Stream.of(-1, 1, 3, 5, 7, 9)
                .map(
                    halves ->
                        Interpreter.evaluate(copy, List.of(BigFraction.of(halves, 2))).isPresent()))
        .containsExactly(false, true, true, false, true, false);
  }

  @Test
  void noCutOfAnExportGoesUnnoticed() {
    byte[] whole =
        bytes(
            Exporter.ONNX,
            prove("function f(x) { domain x <= 1; return abs(x); }", Method.OPTIMIZED),
            Precision.FLOAT);
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(Functions.refusal(() -> Functions.read("m.onnx", cut)).message())
          .contains("truncated");
    }
  }

  @ParameterizedTest
  @EnumSource
  void weightsAreDenseUnlessSparseConstantsAreAskedFor(Precision precision)
      throws IOException, OrtException {
    Proved proved = prove(WIDE, Method.OPTIMIZED);
    byte[] dense = bytes(Exporter.ONNX, proved, precision);
    byte[] sparse = bytes(Exporter.SPARSE_ONNX, proved, precision);
    assertThat(ModelProto.parseFrom(dense).getGraph().getInitializerCount()).isEqualTo(4);
    assertThat(ModelProto.parseFrom(sparse).getGraph().getNodeList())
        .extracting(NodeProto::getOpType)
        .containsExactly("Constant", "Gemm", "Relu", "Constant", "Gemm");
    assertThat(sparse.length).isLessThan(dense.length / 10);
    for (byte[] model : List.of(dense, sparse)) {
      assertThat(ModelProto.parseFrom(model).getGraph().getSparseInitializerList()).isEmpty();
      OnnxRuntime.assertComputes(model, Functions.parse(WIDE), 1e-6);
    }
    assertThat(Functions.read("m.onnx", sparse).text())
        .isEqualTo(Functions.read("m.onnx", dense).text());
  }

  @Test
  void aNetworkTooLargeToBeDenseIsPointedToSparse() {
    Proved proved = prove("function f(x[8000]) = abs(x);", Method.OPTIMIZED);
    Diagnostic refusal = Functions.refusal(() -> bytes(Exporter.ONNX, proved, Precision.DOUBLE));
    assertThat(refusal.code()).isEqualTo(Code.SIZE_LIMIT);
    assertThat(refusal.toString()).contains("2,049 MB", "export it with --sparse");
    assertThat(back(Exporter.SPARSE_ONNX, proved).text()).contains("x[8000]");
  }
}
