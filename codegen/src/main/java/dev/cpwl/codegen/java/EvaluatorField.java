package dev.cpwl.codegen.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The field {@code EVALUATOR}. Its value is an enum constant, which serializes as its name. */
final class EvaluatorField {
  private static final ClassName EVALUATOR = ClassName.get("dev.cpwl.runtime", "Evaluator");

  /** Names share strings, since a statement for each of thousands would not fit a method. */
  private static final int NAMES_PER_STRING = 200;

  private EvaluatorField() {}

  static void write(Draft draft, Signature signature) {
    ClassName instance = draft.nested("Instance");
    TypeSpec.Builder type =
        draft
            .marked(TypeSpec.enumBuilder(instance))
            .addModifiers(Modifier.PRIVATE)
            .addSuperinterface(EVALUATOR)
            .addEnumConstant("INSTANCE")
            .addMethod(names("inputNames", signature.inputNames()))
            .addMethod(names("outputNames", signature.outputNames()))
            .addMethod(override("inputs").returns(int.class).addStatement("return INPUTS").build())
            .addMethod(
                override("outputs").returns(int.class).addStatement("return OUTPUTS").build());
    MethodSpec.Builder into =
        override("evaluateInto")
            .addParameter(double[].class, "x")
            .addParameter(double[].class, "y");
    MethodSpec.Builder batch =
        override("evaluateBatch")
            .addParameter(double[][].class, "x")
            .addParameter(double[][].class, "y")
            .addParameter(int.class, "from")
            .addParameter(int.class, "to");
    MethodSpec.Builder inDomain =
        override("inDomain").returns(boolean.class).addParameter(double[].class, "x");
    if (draft.precision() == Precision.DOUBLE) {
      into.addStatement("$T.evaluateInto(x, y)", draft.name());
      batch.addStatement("$T.evaluateBatch(x, y, from, to)", draft.name());
      inDomain.addStatement("return $T.inDomain(x)", draft.name());
    } else {
      narrowing(draft, type);
      into.addCode(Checks.length("y", "OUTPUTS"))
          .addStatement("float[] result = FLOATS.get()[1]")
          .addStatement("$T.evaluateInto(narrow(x), result)", draft.name())
          .beginControlFlow("for (int i = 0; i < OUTPUTS; i++)")
          .addStatement("y[i] = result[i]")
          .endControlFlow();
      batch.addCode(floatBatch(draft));
      inDomain.addStatement("return $T.inDomain(narrow(x))", draft.name());
    }
    type.addMethod(into.build()).addMethod(batch.build()).addMethod(inDomain.build());
    draft
        .type()
        .addField(
            FieldSpec.builder(
                    EVALUATOR, "EVALUATOR", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addJavadoc("This function as a serializable object.\n")
                .initializer("$T.INSTANCE", instance)
                .build())
        .addType(type.build());
  }

  private static MethodSpec names(String getter, List<String> names) {
    MethodSpec.Builder method =
        override(getter)
            .returns(ParameterizedTypeName.get(List.class, String.class))
            .addStatement("$T<$T> names = new $T<>()", List.class, String.class, ArrayList.class);
    for (int from = 0; from < names.size(); from += NAMES_PER_STRING) {
      List<String> some = names.subList(from, Math.min(from + NAMES_PER_STRING, names.size()));
      String literal = Draft.string(String.join(" ", some));
      method.addStatement("$T.addAll(names, $L.split($S))", Collections.class, literal, " ");
    }
    return method.addStatement("return $T.unmodifiableList(names)", Collections.class).build();
  }

  /** The interface takes doubles, so each thread has floats for a point and its outputs. */
  private static void narrowing(Draft draft, TypeSpec.Builder type) {
    type.addField(
            FieldSpec.builder(
                    ParameterizedTypeName.get(ClassName.get(ThreadLocal.class), draft.matrix()),
                    "FLOATS",
                    Modifier.PRIVATE,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .initializer(
                    "$T.withInitial($Z() -> new float[][] {new float[INPUTS], new float[OUTPUTS]})",
                    ThreadLocal.class)
                .build())
        .addMethod(
            Draft.helper("narrow", "The nearest floats.")
                .returns(float[].class)
                .addParameter(double[].class, "x")
                .addCode(Checks.length("x", "INPUTS"))
                .addCode(
                    """
                    float[] point = FLOATS.get()[0];
                    for (int i = 0; i < INPUTS; i++) {
                      point[i] = (float) x[i];
                    }
                    return point;
                    """)
                .build())
        .addMethod(Checks.ofRows(ArrayTypeName.of(double[].class)).build());
  }

  private static CodeBlock floatBatch(Draft draft) {
    return CodeBlock.of(
        """
        checkRows("x", x, INPUTS, from, to);
        checkRows("y", y, OUTPUTS, from, to);
        float[][] floats = FLOATS.get();
        for (int row = from; row < to; row++) {
          for (int i = 0; i < INPUTS; i++) {
            floats[0][i] = (float) x[i][row];
          }
          $T.evaluateInto(floats[0], floats[1]);
          for (int i = 0; i < OUTPUTS; i++) {
            y[i][row] = floats[1][i];
          }
        }
        """,
        draft.name());
  }

  private static MethodSpec.Builder override(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC);
  }
}
