package dev.cpwl.exchange;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnx.proto.OnnxMl.SparseTensorProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnxruntime.OrtException;
import dev.cpwl.exchange.script.Request;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operator, in each of its versions, computes what ONNX Runtime computes. */
class OperatorsTest {
  static String assertAgrees(ModelDraft draft) throws OrtException {
    String text = Functions.read("m.onnx", draft.bytes()).text();
    OnnxRuntime.assertComputes(draft.bytes(), Functions.parse(text), 1e-4);
    return text;
  }

  static ModelDraft draft(int operatorSet, String shape, String node) {
    ModelDraft draft = new ModelDraft(operatorSet, ModelDraft.integers(shape));
    draft.parsed(node);
    return draft;
  }

  @ParameterizedTest
  @CsvFileSource(resources = "operators.txt", delimiter = '|')
  void agreesInItsFirstAndLastOperatorSet(String sets, String shape, String node)
      throws OrtException {
    for (long set : ModelDraft.integers(sets)) {
      assertAgrees(draft((int) set, shape, node));
    }
  }

  /** The same nodes with a constant in place of x, whose result is then added to an input. */
  @ParameterizedTest
  @CsvFileSource(resources = "operators.txt", delimiter = '|')
  void isFoldedOnAConstant(String sets, String shape, String node) throws OrtException {

    ModelDraft draft = new ModelDraft((int) ModelDraft.integers(sets)[1], 1);
    String constant =
        draft.weights(Arrays.stream(ModelDraft.integers(shape)).map(Math::abs).toArray());
    String folded =
        draft.parsed(
            node.replace(" relu", " " + draft.node("Relu", constant))
                .replaceAll(" x\\b", " " + constant));
    draft.node("Add", "x", folded);
    assertAgrees(draft);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "constants.txt", delimiter = '|')
  void whatIsWorkedOutFromConstantsAndShapesAgrees(int set, String shape, String nodes)
      throws OrtException {
    ModelDraft draft = new ModelDraft(set, ModelDraft.integers(shape));
    Stream.of(nodes.split("; ", -1)).forEach(draft::parsed);
    assertAgrees(draft);
  }

  /** The first nodes give x the type, and its bounds are cast to the same. */
  @ParameterizedTest
  @CsvSource({"10, 65504, 'max('", "10, 65472, '0, 65472)'", "1, 65504, '0, 65504)'"})
  void theLargestFloat16IsNoBoundOnAFloat16(int type, String bound, String expected) {
    ModelDraft draft = draft(15, "-1 2", "Cast x to=" + type);
    Stream.of("Neg t0", "CastLike 0 t1", "CastLike " + bound + " t1", "Clip t1 t2 t3")
        .forEach(draft::parsed);
    assertThat(Functions.read("m.onnx", draft.bytes()).text()).contains(expected);
  }

  @Test
  void aFloat16InputMayHaveNoBoundsAsAttributes() {
    ModelDraft draft = draft(6, "-1 2", "Clip x min=-65504.0 max=65504.0");
    draft
        .graph
        .getInputBuilder(0)
        .getTypeBuilder()
        .getTensorTypeBuilder()
        .setElemType(TensorProto.DataType.FLOAT16_VALUE);
    assertThat(Functions.read("m.onnx", draft.bytes()).text()).contains("return x;");
  }

  /** ONNX Runtime starts at operator set 7, so it runs the same step as that set writes it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          6 | Add x w[2] broadcast=1 axis=1               | Add x w[2,1]
          6 | Mul x w[3] broadcast=1                      | Mul x w[3]
          6 | PRelu x w[2]                                | PRelu x w[2,1]
          6 | Dropout x is_test=1                         | Identity x
          5 | Cast x to=FLOAT                             | Identity x
          4 | Reshape x shape=[0,6]                       | Flatten x
          1 | Relu x consumed_inputs=[0]                  | Relu x
          1 | Pad x paddings=[0,1,0,0,0,2]                | Pad x pads=[0,1,0,0,0,2]
          6 | BatchNormalization x p[2] w[2] w[2] p[2] is_test=1 | BatchNormalization x p[2] w[2] w[2] p[2]
          """)
  void anOldFormMeansWhatItsSuccessorDoes(int set, String old, String successor)
      throws OrtException {
    String text = Functions.read("m.onnx", draft(set, "-1 2 3", old).bytes()).text();
    OnnxRuntime.assertComputes(draft(7, "-1 2 3", successor).bytes(), Functions.parse(text), 1e-4);
  }

  @Property(tries = 100, seed = "15")
  void slicesWithAnyEndsAndStepAgree(@ForAll long seed) throws OrtException {
    Random random = new Random(seed);
    int step = List.of(-3, -2, -1, 1, 2, 7).get(random.nextInt(6));
    ModelDraft draft = new ModelDraft(13, -1, 5);
    String slice =
        draft.parsed(
            "Slice x i[%d] i[%d] i[1] i[%d]"
                .formatted(random.nextInt(15) - 7, random.nextInt(15) - 7, step));
    draft.parsed("Concat " + slice + " x axis=1");
    assertAgrees(draft);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"11 | split=[1,4]", "13 | i[3,2]", "18 | num_outputs=2"})
  void theOutputsOfASplitAreEachItsOwnPart(int set, String lengths) throws OrtException {
    ModelDraft draft = draft(set, "-1 5", "Split x " + lengths + " axis=1");
    draft.last().addOutput("rest");
    draft.parsed("Concat rest t0 axis=1");
    assertAgrees(draft);
  }

  @Test
  void aShapeThatIsWorkedOutFromTheInputIsFolded() throws OrtException {
    ModelDraft draft = draft(13, "-1 2 3", "Shape x");
    Stream.of(
            "Slice t0 i[0] i[1]",
            "Concat t1 i[-1] axis=0",
            "Reshape x t2",
            "Shape t3",
            "ConstantOfShape t4",
            "Max t3 t5")
        .forEach(draft::parsed);
    assertAgrees(draft);
  }

  @Test
  void anImputerIsReadOnlyIfItFillsInNaN() throws OrtException {
    String imputer = "ai.onnx.ml.Imputer x imputed_value_floats=[5.0]";
    assertAgrees(draft(13, "-1 3", imputer).with("replaced_value_float", Float.NaN));
    assertThat(
            Functions.refusal(() -> Functions.read("m.onnx", draft(13, "-1 3", imputer).bytes()))
                .message())
        .contains("not continuous");
  }

  @Test
  void aCastToDoubleAndBackChangesNothing() throws OrtException {
    ModelDraft draft = draft(13, "-1 3", "Cast x to=11");
    Stream.of("Cast w[3] to=11", "Add t0 t1", "Cast t2 to=1").forEach(draft::parsed);
    assertAgrees(draft);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"2 | 1 4", "2 2 | 0 1 2 0"})
  void aSparseInitializerHasEitherKindOfIndex(String shape, String indices) throws OrtException {
    ModelDraft draft = draft(13, "-1 3", "MatMul x sparse");
    SparseTensorProto.Builder sparse =
        draft.graph.addSparseInitializerBuilder().addDims(3).addDims(2);
    sparse
        .getValuesBuilder()
        .setName("sparse")
        .setDataType(TensorProto.DataType.FLOAT_VALUE)
        .addDims(2)
        .addFloatData(3)
        .addFloatData(-5);
    TensorProto.Builder places =
        sparse.getIndicesBuilder().setDataType(TensorProto.DataType.INT64_VALUE);
    Arrays.stream(ModelDraft.integers(shape)).forEach(places::addDims);
    Arrays.stream(ModelDraft.integers(indices)).forEach(places::addInt64Data);
    assertThat(assertAgrees(draft)).contains("-5 * x[2]", "3 * x[0]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Softmax t0",
        "Sigmoid t0",
        "LogSoftmax t0; ArgMax t1 axis=1",
        "Sigmoid t0; Sub 1.0 t1; Concat t2 t1 axis=1"
      })
  void aClassifierGivesItsScoresOnRequest(String tail) throws OrtException {
    ModelDraft draft = draft(13, "-1 3", "Gemm x w[3,2] w[2]");
    byte[] scores = draft.bytes();
    Stream.of(tail.split("; ", -1)).forEach(draft::parsed);
    assertThat(Functions.refusal(() -> Functions.read("m.onnx", draft.bytes())).toString())
        .contains("node 't1'", "--logits");
    String text =
        Functions.read("m.onnx", draft.bytes(), new Request("f", List.of(), true, false)).text();
    assertThat(text).contains("before the model's final Softmax or Sigmoid");
    OnnxRuntime.assertComputes(scores, Functions.parse(text), 1e-5);
  }

  @Test
  void aSigmoidInTheMiddleIsNoFinalOne() {
    ModelDraft draft = draft(13, "-1 3", "Sigmoid x");
    Stream.of("MatMul t0 w[3,2]", "Softmax t1").forEach(draft::parsed);
    assertThat(
            Functions.refusal(
                    () ->
                        Functions.read(
                            "m.onnx", draft.bytes(), new Request("f", List.of(), true, false)))
                .toString())
        .contains("the Sigmoid node 't0'")
        .doesNotContain("--logits");
  }

  @Test
  void aLinearClassifierGivesTheScoresBeforeItsOwnTransform() throws OrtException {
    String weights = " x coefficients=[1.0,2.0,-3.0,0.5] intercepts=[0.5,-2.0]";
    ModelDraft draft =
        draft(13, "-1 2", "ai.onnx.ml.LinearClassifier" + weights + " post_transform=SOFTMAX");
    draft.last().addOutput("scores");
    draft.parsed("ai.onnx.ml.Normalizer scores norm=L1");
    String text =
        Functions.read("m.onnx", draft.bytes(), new Request("f", List.of(), true, false)).text();
    OnnxRuntime.assertComputes(
        draft(13, "-1 2", "ai.onnx.ml.LinearRegressor" + weights + " targets=2").bytes(),
        Functions.parse(text),
        1e-5);
  }
}
