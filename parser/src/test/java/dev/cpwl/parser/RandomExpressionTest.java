package dev.cpwl.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interpreter;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.numbers.fraction.BigFraction;

/** Writes random expressions together with their values at a point, and has the parser agree. */
class RandomExpressionTest {
  @Property(tries = 500, seed = "1")
  void theGraphHasTheValueOfTheText(@ForAll long seed) {
    Writer writer = new Writer(new SplittableRandom(seed));
    Term term = writer.value(4);
    Definition function =
        Texts.definition(
            "private function g(a, b) { let d = a - b; return abs(d) + b; }"
                + ("function f(x, y) = " + term.text() + ";"));
    assertThat(Interpreter.evaluate(function.graph(), List.of(writer.x.value(), writer.y.value())))
        .as(term.text())
        .contains(List.of(term.value()));
  }

  private record Term(String text, BigFraction value) {}

  private record Claim(String text, boolean holds) {}

  private static final class Writer {
    private final SplittableRandom random;
    private final Term x;
    private final Term y;

    Writer(SplittableRandom random) {
      this.random = random;
      this.x = new Term("x", number().value());
      this.y = new Term("y", number().value());
    }

    private Term number() {
      int halves = random.nextInt(-4, 5);
      return new Term(halves * 5 + "e-1", BigFraction.of(halves, 2));
    }

    Term value(int depth) {
      if (depth == 0) {
        return List.of(x, y, number()).get(random.nextInt(3));
      }
      Term a = value(random.nextInt(depth));
      Term b = value(depth - 1);
      Term c = number();
      String both = "(" + a.text() + ", " + b.text() + ")";
      return switch (random.nextInt(7)) {
        case 0 -> new Term(a.text() + " - (" + b.text() + ")", a.value().subtract(b.value()));
        case 1 -> new Term(c.text() + "(" + b.text() + ")", c.value().multiply(b.value()));
        case 2 -> new Term("(" + b.text() + ") / -3", b.value().divide(-3));
        case 3 -> new Term("max" + both, below(a, b) ? b.value() : a.value());
        case 4 -> new Term("min" + both, below(a, b) ? a.value() : b.value());
        case 5 -> new Term("g" + both, a.value().subtract(b.value()).abs().add(b.value()));
        default -> {
          Claim claim = claim(depth - 1);
          yield new Term(
              "piecewise { %s -> %s; otherwise -> %s }".formatted(claim.text(), a.text(), b.text()),
              claim.holds() ? a.value() : b.value());
        }
      };
    }

    private Claim claim(int depth) {
      if (depth == 0 || random.nextBoolean()) {
        Term a = value(depth);
        Term b = value(0);
        int pick = random.nextInt(5);
        boolean less = below(a, b);
        boolean more = below(b, a);
        return new Claim(
            a.text() + List.of(" < ", " <= ", " == ", " >= ", " > ").get(pick) + b.text(),
            List.of(less, !more, !less && !more, !less, more).get(pick));
      }
      Claim a = claim(depth - 1);
      Claim b = claim(depth - 1);
      return switch (random.nextInt(3)) {
        case 0 -> new Claim("not " + a.text(), !a.holds());
        case 1 -> new Claim("(" + a.text() + " and " + b.text() + ")", a.holds() && b.holds());
        default -> new Claim("(" + a.text() + " or " + b.text() + ")", a.holds() || b.holds());
      };
    }

    private static boolean below(Term a, Term b) {
      return a.value().subtract(b.value()).signum() < 0;
    }
  }
}
