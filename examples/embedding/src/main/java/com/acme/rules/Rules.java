package com.acme.rules;

import dev.cpwl.compiler.CpwlCompiler;
import dev.cpwl.model.CpwlException;
import dev.cpwl.runtime.Evaluator;
import java.time.Duration;
import org.antlr.v4.runtime.RuntimeMetaData;

/** Compiles rules that arrive as text. Run it with {@code mvn compile exec:java}. */
public final class Rules {
  private static final CpwlCompiler COMPILER =
      new CpwlCompiler().withTimeLimit(Duration.ofMinutes(1));

  public static void main(String[] arguments) {
    System.out.println("This application's ANTLR is " + RuntimeMetaData.getRuntimeVersion());
    apply("function bonus(sales) = clamp(0.25 (sales - 1000), 0, 500);");
    apply("function bonus(sales) = piecewise { sales < 1000 -> 0; otherwise -> 500; };");
  }

  private static void apply(String rule) {
    try {
      Evaluator bonus = COMPILER.compile(rule).evaluator();
      System.out.println("The bonus on 1800 is " + bonus.evaluate(1800)[0]);
    } catch (CpwlException refusal) {
      System.out.println(refusal.getMessage());
    }
  }
}
