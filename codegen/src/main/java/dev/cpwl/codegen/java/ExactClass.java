package dev.cpwl.codegen.java;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.codegen.exact.ExactCode;
import dev.cpwl.codegen.exact.ExactCode.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The nested class that holds an {@link ExactCode} and runs it. A missing value is null. */
final class ExactClass {
  /** A string constant holds 65,535 characters. */
  private static final int CHUNK = 60_000;

  private final ClassName name;
  private final ClassName fraction;
  private final ExactCode code;

  ExactClass(Draft draft, ExactCode code) {
    this.code = code;
    name = draft.nested("Exact");
    fraction = name.nestedClass(draft.nested("Fraction").simpleName());
  }

  ClassName name() {
    return name;
  }

  TypeSpec build() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc("The function in exact arithmetic.\n")
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addField(
                table(
                    TypeName.INT,
                    "CODE",
                    "Instructions: a kind, a count, the operands. Each gives the next value.",
                    Arrays.stream(code.code()).mapToObj(String::valueOf),
                    CodeBlock.of("mapToInt($T::parseInt).toArray()", Integer.class)))
            .addField(
                table(
                    fraction,
                    "NUMBERS",
                    "The coefficients.",
                    code.numbers().stream().map(FractionClass::text),
                    CodeBlock.of("map($1T::parse).toArray($1T[]::new)", fraction)))
            .addMethod(evaluate());
    code.kinds().stream()
        .filter(kind -> kind != Kind.RESULT)
        .forEach(kind -> type.addMethod(instruction(kind)));
    if (code.kinds().contains(Kind.CURVE) || code.kinds().contains(Kind.GRID)) {
      type.addMethod(passed());
    }
    return type.addType(FractionClass.of(fraction)).build();
  }

  private static FieldSpec table(
      TypeName element, String field, String doc, Stream<String> entries, CodeBlock parsing) {
    String text = entries.collect(Collectors.joining(" "));
    CodeBlock.Builder value =
        CodeBlock.builder().add("$T.stream($T.join(\"\"$>$>", Arrays.class, String.class);
    for (int from = 0; from < text.length(); from += CHUNK) {
      value.add(",\n$S", text.substring(from, Math.min(from + CHUNK, text.length())));
    }
    return FieldSpec.builder(ArrayTypeName.of(element), field, Modifier.STATIC, Modifier.FINAL)
        .addJavadoc("$L\n", doc)
        .initializer(value.add("\n).split(\" \")).$L$<$<", parsing).build())
        .build();
  }

  private MethodSpec evaluate() {
    CodeBlock.Builder cases = CodeBlock.builder();
    code.kinds().stream()
        .filter(kind -> kind != Kind.RESULT)
        .forEach(
            kind ->
                cases.add(
                    "case $L:\n  values[next] = $L(values, at, end);\n  break;\n",
                    kind.opcode(),
                    methodOf(kind)));
    return Draft.helper("evaluate", "Runs the code up to the first result that has every output.")
        .addParameter(BigDecimal[].class, "inputs")
        .addParameter(BigDecimal[].class, "outputs")
        .addParameter(int.class, "scale")
        .addParameter(RoundingMode.class, "rounding")
        .addStatement("$1T[] values = new $1T[$2L]", fraction, code.values())
        .beginControlFlow("for (int i = 0; i < INPUTS; i++)")
        .addStatement("values[i] = new $T(inputs[i], $T.ONE)", fraction, BigInteger.class)
        .endControlFlow()
        .beginControlFlow("for (int next = INPUTS, end = 0; ; next++)")
        .addStatement("int at = end + 2")
        .addStatement("end = at + CODE[at - 1]")
        .beginControlFlow("switch (CODE[at - 2])")
        .addCode(cases.build())
        .addCode(
            java(
                """
                default:
                  if ($arrays:T.stream(CODE, at, end).allMatch(value -> values[value] != null)) {
                    $decimal:T[] results = new $decimal:T[OUTPUTS];
                    $arrays:T.setAll(results, i -> values[CODE[at + i]].round(scale, rounding));
                    $system:T.arraycopy(results, 0, outputs, 0, OUTPUTS);
                    return;
                  }
                """))
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private static String methodOf(Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private MethodSpec instruction(Kind kind) {
    return MethodSpec.methodBuilder(methodOf(kind))
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(fraction)
        .addParameter(ArrayTypeName.of(fraction), "values")
        .addParameter(int.class, "at")
        .addParameter(int.class, "end")
        .addCode(java(ExactInstructions.of(kind)))
        .build();
  }

  private MethodSpec passed() {
    return Draft.helper("passed", "How many of some rising numbers are at most x.")
        .returns(int.class)
        .addParameter(fraction, "x")
        .addParameter(int.class, "first")
        .addParameter(int.class, "count")
        .addCode(
            java(
                """
                int found = $arrays:T.binarySearch(NUMBERS, first, first + count, x, $fraction:T::compare);
                return (found < 0 ? -found - 1 : found + 1) - first;
                """))
        .build();
  }

  private CodeBlock java(String text) {
    Map<String, Object> types =
        Map.of(
            "fraction",
            fraction,
            "decimal",
            BigDecimal.class,
            "arrays",
            Arrays.class,
            "failure",
            ArithmeticException.class,
            "system",
            System.class);
    return CodeBlock.builder().addNamed(text, types).build();
  }
}
