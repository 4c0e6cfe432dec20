package dev.cpwl.codegen.java;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.cpwl.model.ir.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import javax.lang.model.element.Modifier;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The generated type of exact numbers: a decimal over a positive whole number. That is 1 for any
 * decimal, so a function with decimal coefficients costs what it would in {@code BigDecimal}. A sum
 * takes the least common denominator, which the coefficients bound whatever the inputs are.
 */
final class FractionClass {
  private FractionClass() {}

  /** A number as the generated {@code parse} reads it. */
  static String text(BigFraction value) {
    BigInteger under = value.getDenominator().abs();
    under = under.shiftRight(under.getLowestSetBit());
    BigInteger five = BigInteger.valueOf(5);
    while (under.mod(five).signum() == 0) {
      under = under.divide(five);
    }
    BigFraction decimal = value.multiply(under);
    BigDecimal over =
        new BigDecimal(decimal.getNumerator()).divide(new BigDecimal(decimal.getDenominator()));
    return Numbers.format(over) + (under.equals(BigInteger.ONE) ? "" : "/" + under);
  }

  static TypeSpec.Builder of(ClassName name) {
    return TypeSpec.classBuilder(name)
        .addJavadoc("A decimal over a positive whole number.\n")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .addField(BigDecimal.class, "over", Modifier.FINAL)
        .addField(BigInteger.class, "under", Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(BigDecimal.class, "over")
                .addParameter(BigInteger.class, "under")
                .addStatement("this.over = over")
                .addStatement("this.under = under")
                .build())
        .addMethod(parse(name))
        .addMethod(
            withOther("plus", name, name)
                .addStatement("$T shared = under.gcd(other.under)", BigInteger.class)
                .addStatement("$T factor = other.under.divide(shared)", BigInteger.class)
                .addStatement(
                    "$T sum = scaled(factor).add(other.scaled(under.divide(shared)))",
                    BigDecimal.class)
                .addStatement("return new $T(sum, under.multiply(factor))", name)
                .build())
        .addMethod(
            withOther("minus", name, name)
                .addStatement("return plus(new $T(other.over.negate(), other.under))", name)
                .build())
        .addMethod(
            withOther("times", name, name)
                .addStatement(
                    "return new $T(over.multiply(other.over), under.multiply(other.under))", name)
                .build())
        .addMethod(
            withOther("compare", name, TypeName.INT)
                .addStatement("return scaled(other.under).compareTo(other.scaled(under))")
                .build())
        .addMethod(
            MethodSpec.methodBuilder("scaled")
                .returns(BigDecimal.class)
                .addParameter(BigInteger.class, "factor")
                .addStatement("return over.multiply(new $T(factor))", BigDecimal.class)
                .build())
        .addMethod(
            MethodSpec.methodBuilder("round")
                .returns(BigDecimal.class)
                .addParameter(int.class, "scale")
                .addParameter(RoundingMode.class, "rounding")
                .addStatement(
                    "return over.divide(new $T(under), scale, rounding)", BigDecimal.class)
                .build());
  }

  private static MethodSpec parse(ClassName name) {
    return MethodSpec.methodBuilder("parse")
        .addModifiers(Modifier.STATIC)
        .returns(name)
        .addParameter(String.class, "text")
        .addStatement("$T[] parts = (text + $S).split($S)", String.class, "/1", "/")
        .addStatement(
            "return new $T(new $T(parts[0]), new $T(parts[1]))",
            name,
            BigDecimal.class,
            BigInteger.class)
        .build();
  }

  private static MethodSpec.Builder withOther(String method, ClassName name, TypeName result) {
    return MethodSpec.methodBuilder(method).returns(result).addParameter(name, "other");
  }
}
