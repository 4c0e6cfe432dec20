package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Source;
import dev.cpwl.parser.Parser;
import dev.cpwl.parser.input.DataFiles;
import org.junit.jupiter.api.Test;

/** Tables, inverses and partial results that are built in code are those of the language. */
class TableSpecTest {
  private static final Expression[] XY = {Expression.input(0), Expression.input(1)};

  private static void assertSame(FunctionSpec spec, String source) {
    Definition built = spec.definition();
    Definition parsed =
        Parser.parse(new Source("f.cpwl", source), DataFiles.NONE).definitions().get(0);
    assertThat(built.halfSpaces()).isEqualTo(parsed.halfSpaces());
    assertThat(built.crackWidths()).isEqualTo(parsed.crackWidths());
    assertThat(built.graph().nodes()).isEqualTo(parsed.graph().nodes());
    assertThat(built.graph().outputs()).isEqualTo(parsed.graph().outputs());
    assertThat(built.graph().branchings().stream().map(Branching::kind))
        .isEqualTo(parsed.graph().branchings().stream().map(Branching::kind).toList());
  }

  @Test
  void aGrid() {
    Expression grid =
        Expression.grid(XY, new double[][] {{1, 0}, {0, 0.1, 2}}, new double[] {1, 2, 3, 4, 5, 7});
    assertSame(
        FunctionSpec.of("f", 2, grid.times(2)),
        "function f(x, y) = 2 grid(x, [1, 0], y, [0, 0.1, 2], [[1, 2, 3], [4, 5, 7]]);");
  }

  @Test
  void scatteredSitesGiveTheirHullOnlyToAnOutput() {
    Expression table =
        Expression.scattered(
            XY, new double[][] {{0, 1, 0, 2}, {0, 0, 1, 2}}, new double[] {1, 2, 3, 9});
    String source = "function f(x, y) = scattered(x, [0, 1, 0, 2], y, [0, 0, 1, 2], [1, 2, 3, 9])";
    assertSame(FunctionSpec.of("f", 2, table), source + ";");
    assertSame(FunctionSpec.of("f", 2, table.plus(1)), source + " + 1;");
  }

  @Test
  void anInverseKeepsToItsFunctionsDomain() {
    Expression x = Expression.input(0);
    FunctionSpec rising =
        FunctionSpec.of("g", 1, Expression.max(x, x.times(-1), x.times(3).plus(-2)))
            .withDomain(new double[][] {{-1}}, new double[] {0});
    assertSame(
        FunctionSpec.of("f", 1, Expression.inverse(rising, x)),
        "private function g(x) { domain x >= 0; return max(x, -x, 3x - 2); } function f(y) = inverse(g, y);");
  }

  @Test
  void partialRegionsMayBeClamped() {
    FunctionSpec ray =
        FunctionSpec.ofRegions(
            "f",
            1,
            new double[][][] {{{-1}}},
            new double[][] {{0}},
            new double[][][] {{{2}}},
            new double[][] {{1}});
    assertSame(
        ray.andThen(Expression.min(Expression.input(0), Expression.constant(5)))
            .withUndefinedElsewhere()
            .withCracks(0.5),
        "function f(x) { cracks 0.5; return min(piecewise { x >= 0 -> 2x + 1; otherwise -> undefined }, 5); }");
  }

  @Test
  void faultsInTheNumbersAreReportedOnCompiling() {
    double[][] sites = {{0, 0, 1}, {0, 1, 0}};
    FunctionSpec gappy =
        FunctionSpec.of("f", 2, Expression.grid(XY, sites, new double[] {1, 2, 3}));
    assertThatThrownBy(gappy::definition)
        .isInstanceOf(CpwlException.class)
        .hasMessageContaining("at[0] = 1, at[1] = 1 is missing");
    FunctionSpec level = FunctionSpec.of("g", 1, Expression.constant(1));
    assertThatThrownBy(FunctionSpec.of("f", 1, Expression.inverse(level, XY[0]))::definition)
        .hasMessageContaining("'g' has no inverse");
    assertThatThrownBy(() -> Expression.inverse(gappy, XY[0]))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> Expression.scattered(XY, new double[][] {{1}}, new double[] {1}))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
