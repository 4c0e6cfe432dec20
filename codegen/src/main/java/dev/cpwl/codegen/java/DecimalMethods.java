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
import java.util.List;

/** The public methods on {@code BigDecimal}, which give the exact value, rounded once. */
final class DecimalMethods {
  private static final String SCALE = "@param $L the digits after the point\n";
  private static final String ROUNDING = "@param $L how the exact value is brought to that scale\n";

  private static final String OUTSIDE =
      "@throws ArithmeticException if the point is outside the domain\n";

  private final Signature signature;
  private final Documentation documentation;
  private final ExactClass exact;
  private final String throwing;

  private DecimalMethods(Draft draft, Blueprint blueprint, Documentation documentation, Unit unit) {
    this.documentation = documentation;
    signature = blueprint.program().signature();
    ExactCode code = new ExactCode(blueprint.program(), blueprint.options().outside());
    exact = new ExactClass(draft, code, !unit.outputs().isEmpty());
    throwing = code.kinds().contains(ExactCode.Kind.REQUIRE) ? OUTSIDE : "";
  }

  static void write(Draft draft, Blueprint blueprint, Documentation documentation, Unit unit) {
    DecimalMethods methods = new DecimalMethods(draft, blueprint, documentation, unit);
    if (unit.entries().containsKey(Unit.Role.VALUE)) {
      draft.type().addMethod(methods.value("evaluate", "The function's exact value", 0));
    }
    List<String> names = OutputNames.of(methods.signature).methods();
    for (int k = 0; k < unit.outputs().size(); k++) {
      draft.type().addMethod(methods.value(names.get(k), "One output's exact value", k));
    }
    draft.type().addMethod(methods.point()).addType(methods.exact.build());
  }

  private MethodSpec point() {
    return Draft.entry(
            "evaluateInto", "Evaluates one point exactly, and rounds each output once.\n")
        .addJavadoc("@param inputs the {@link #INPUTS} inputs\n")
        .addJavadoc("@param outputs receives the {@link #OUTPUTS} outputs\n")
        .addJavadoc(SCALE + ROUNDING + throwing, "scale", "rounding")
        .addParameter(BigDecimal[].class, "inputs")
        .addParameter(BigDecimal[].class, "outputs")
        .addParameter(int.class, "scale")
        .addParameter(RoundingMode.class, "rounding")
        .addCode(Checks.length("inputs", "INPUTS"))
        .addCode(Checks.length("outputs", "OUTPUTS"))
        .addStatement(
            "$T.arraycopy($T.evaluate(inputs, 0, OUTPUTS, scale, rounding), 0, outputs, 0, OUTPUTS)",
            System.class,
            exact.name())
        .build();
  }

  private MethodSpec value(String name, String subject, int output) {
    MethodSpec.Builder method =
        Draft.entry(name, subject + ", rounded once.\n").returns(BigDecimal.class);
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
          .addJavadoc("@param $L $L\n", names[i], documentation.of(parameter));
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
    return method
        .addParameter(int.class, scale)
        .addParameter(RoundingMode.class, rounding)
        .addJavadoc(
            SCALE + ROUNDING + "@return $L\n" + throwing,
            scale,
            rounding,
            documentation.ofResult(output))
        .addStatement(
            "return $T.evaluate($L, $L, $L, $L, $L)[0]",
            exact.name(),
            all,
            output,
            output + 1,
            scale,
            rounding)
        .build();
  }
}
