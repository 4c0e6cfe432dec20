package dev.cpwl.codegen.java;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import dev.cpwl.codegen.Literals;
import dev.cpwl.codegen.exact.ExactCode;
import dev.cpwl.codegen.loop.Unit;
import dev.cpwl.codegen.plan.Blueprint;
import dev.cpwl.model.ir.Signature;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The public methods on {@code BigDecimal}, which give the exact value, rounded once. */
final class DecimalMethods {
  private static final String SCALE = "@param $L the digits after the point\n";
  private static final String ROUNDING = "@param $L how the exact value is brought to that scale\n";

  private static final String OUTSIDE =
      "@throws ArithmeticException if the point is outside the domain\n";

  private DecimalMethods() {}

  static void write(Draft draft, Blueprint blueprint, Unit unit) {
    ExactCode code = new ExactCode(blueprint.program(), blueprint.options().outside());
    String throwing = code.kinds().contains(ExactCode.Kind.REQUIRE) ? OUTSIDE : "";
    if (unit.entries().containsKey(Unit.Role.VALUE)) {
      draft.type().addMethod(value(blueprint.program().signature(), throwing));
    }
    ExactClass exact = new ExactClass(draft, code);
    MethodSpec.Builder method =
        Draft.entry("evaluateInto", "Evaluates one point exactly, and rounds each output once.\n")
            .addJavadoc("@param inputs the {@link #INPUTS} inputs\n")
            .addJavadoc("@param outputs receives the {@link #OUTPUTS} outputs\n")
            .addJavadoc(SCALE + ROUNDING + throwing, "scale", "rounding")
            .addParameter(BigDecimal[].class, "inputs")
            .addParameter(BigDecimal[].class, "outputs")
            .addParameter(int.class, "scale")
            .addParameter(RoundingMode.class, "rounding")
            .addCode(Checks.length("inputs", "INPUTS"))
            .addCode(Checks.length("outputs", "OUTPUTS"));

    method.addStatement("$T.evaluate(inputs, outputs, scale, rounding)", exact.name());
    draft.type().addMethod(method.build()).addType(exact.build());
  }

  private static MethodSpec value(Signature signature, String throwing) {
    MethodSpec.Builder method =
        Draft.entry("evaluate", "The function's exact value, rounded once.\n")
            .returns(BigDecimal.class);
    NameAllocator scope = Names.scope();
    String[] names =
        signature.parameters().stream()
            .map(parameter -> scope.newName(Literals.ascii(parameter.name())))
            .toArray(String[]::new);
    String scale = scope.newName("scale");
    String rounding = scope.newName("rounding");
    String all = scope.newName("values");
    method.addStatement("$1T[] $2L = new $1T[INPUTS]", BigDecimal.class, all);
    int at = 0;
    for (int i = 0; i < names.length; i++) {
      Signature.Parameter parameter = signature.parameters().get(i);
      method
          .addParameter(parameter.vector() ? BigDecimal[].class : BigDecimal.class, names[i])
          .addJavadoc("@param $L $L\n", names[i], EntryPoints.describe(parameter));
      if (parameter.vector()) {
        method
            .addCode(Checks.length(names[i], String.valueOf(parameter.size())))
            .addStatement(
                "$T.arraycopy($L, 0, $L, $L, $L)",
                System.class,
                names[i],
                all,
                at,
                parameter.size());
      } else {
        method.addStatement("$L[$L] = $L", all, at, names[i]);
      }
      at += parameter.size();
    }
    String result = scope.newName("result");
    return method
        .addParameter(int.class, scale)
        .addParameter(RoundingMode.class, rounding)
        .addJavadoc(SCALE + ROUNDING + "@return the value\n" + throwing, scale, rounding)
        .addStatement("$1T[] $2L = new $1T[1]", BigDecimal.class, result)
        .addStatement("evaluateInto($L, $L, $L, $L)", all, result, scale, rounding)
        .addStatement("return $L[0]", result)
        .build();
  }
}
