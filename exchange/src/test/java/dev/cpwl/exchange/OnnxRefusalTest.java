package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.TensorProto;
import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A model that cannot be imported gets a message that names the cause. */
class OnnxRefusalTest {
  private static void assertRefused(ModelDraft draft, Code code, String cause) {
    Diagnostic refusal = Functions.refusal(() -> OnnxImportTest.read(draft.bytes()));
    assertThat(refusal.message()).contains(cause);
    assertThat(refusal.code()).isEqualTo(code);
  }

  @Test
  void everyOtherOperatorIsNamed() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("Relu", s.node("Softmax", s.node("Sigmoid", s.node("Sigmoid", "x"))));
    s.last().setDomain("com.example");
    assertThat(Functions.refusal(() -> OnnxImportTest.read(s.bytes())).toString())
        .contains(
            "the Sigmoid node 't0' cannot be imported: it is not continuous and piecewise linear",
            "nor can 'Softmax', 'com.example.Relu'");
  }

  @Test
  void anAttributeThatMightChangeTheMeaningIsNotIgnored() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("Relu", "x");
    assertRefused(s.with("threshold", 1f), Code.UNSUPPORTED_OPERATOR, "attribute 'threshold'");
  }

  @ParameterizedTest
  @CsvSource({
    "MatMul, multiplies two computed values",
    "Mul, multiplies two computed values",
    "Div, divides by a computed value",
    "PRelu, is piecewise linear only if 'x' is constant"
  })
  void aProductOfTwoComputedValuesIsNotLinear(String operator, String cause) {
    ModelDraft s = new ModelDraft(13, 1, 1);
    s.node(operator, "x", "x");
    assertRefused(
        s,
        Code.UNSUPPORTED_OPERATOR,
        "the " + operator + " node 't0' cannot be imported: it " + cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Sqrt x                        | the Sqrt node 't0' cannot be imported: it is not continuous
          Pow 2 x                       | the Pow node 't0' cannot be imported: it is not continuous
          Greater x 0; Where t0 x 1     | the Greater node 't0' cannot be imported: cpwl reads this operator only on constants
          Erf 1; Mul x t0               | the Erf node 't0' cannot be imported: cpwl does not read
          CastLike x i[1]               | casts to int64
          Sqrt -1; Mul x t0             | has the coefficient NaN
          Div i[1] i[0]; Gather x t0    | a division by 0
          Range 0 1 0; Add x t0         | a step other than 0
          Range 0 99999999 1; Add x t0  | over the limit
          """)
  void whatCannotBeFoldedIsNamed(String nodes, String cause) {
    ModelDraft s = new ModelDraft(16, -1, 2);
    Arrays.stream(nodes.split("; ", -1)).forEach(s::parsed);
    assertThat(Functions.refusal(() -> OnnxImportTest.read(s.bytes())).message()).contains(cause);
  }

  @Test
  void stepsAndTrainingAreRefused() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("Cast", "x");
    assertRefused(s.with("to", 7), Code.UNSUPPORTED_OPERATOR, "casts to int64");
    s = new ModelDraft(13, -1, 2);
    s.node("Div", "x", s.scalar(0));
    assertRefused(s, Code.UNSUPPORTED_OPERATOR, "divides by 0");
    s = new ModelDraft(13, -1, 2);
    s.node(
        "Dropout",
        "x",
        "",
        s.initializer(TensorProto.DataType.BOOL_VALUE).addInt32Data(1).getName());
    assertRefused(s, Code.UNSUPPORTED_OPERATOR, "training mode");
    s = new ModelDraft(15, -1, 2);
    s.node("BatchNormalization", "x", s.weights(2), s.weights(2), s.weights(2), s.weights(2));
    assertRefused(s.with("training_mode", 1), Code.UNSUPPORTED_OPERATOR, "training mode");
  }

  @Test
  void shapesMustFit() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("MatMul", "x", s.weights(3, 4));
    assertRefused(s, Code.MODEL_FILE, "cannot combine the shapes [1, 2] and [3, 4]");
    s = new ModelDraft(13, -1, -1);
    s.node("Relu", "x");
    assertRefused(s, Code.MODEL_FILE, "the input 'x' has no fixed size");
    s = new ModelDraft(13, -1, 2);
    s.node(
        "Add", "x", s.initializer(TensorProto.DataType.FLOAT_VALUE, 2).addFloatData(1).getName());
    assertRefused(s, Code.MODEL_FILE, "holds 1 numbers, but its shape needs 2");
  }

  @Test
  void aWeightMustBeFinite() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("Add", "x", s.scalar(Float.NaN));
    assertRefused(s, Code.NUMBER_RANGE, "the Add node 't0' has the coefficient NaN");
  }

  @Test
  void aSmallFileCannotAskForAHugeSource() {
    ModelDraft s = new ModelDraft(13, -1, 2_000_000_000);
    s.node("Relu", "x");
    assertRefused(s, Code.INPUT_LIMIT, "10,000 inputs");
    s = new ModelDraft(13, -1, 10_000);
    String value = "x";
    for (int i = 0; i < 1000; i++) {
      value = s.node("Identity", value);
    }
    assertRefused(s, Code.INPUT_LIMIT, "2,000,000");
  }

  @Test
  void everyCutIsNoticed() {
    ModelDraft s = new ModelDraft(13, -1, 2);
    s.node("Relu", s.node("Gemm", "x", s.weights(2, 3), s.weights(3)));
    s.model.removeOpsetImport(1);
    byte[] whole = s.bytes();
    for (int length = 1; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(Functions.refusal(() -> OnnxImportTest.read(cut)).message()).contains("truncated");
    }
  }

  @Test
  void aForeignFileIsCalledWhatItIs() {
    Map.of(
            "", "is empty",
            "PK\3\4archive/data.pkl", "a zip archive",
            "\211HDF\r\n", "an HDF5 file",
            "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer",
            "<!DOCTYPE html>", "not an ONNX model")
        .forEach(
            (content, cause) -> {
              byte[] bytes = content.getBytes(StandardCharsets.ISO_8859_1);
              assertThat(Functions.refusal(() -> OnnxImportTest.read(bytes)).message())
                  .contains(cause);
            });
  }
}
