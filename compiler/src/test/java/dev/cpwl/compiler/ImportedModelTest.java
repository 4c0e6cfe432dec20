package dev.cpwl.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Form;
import dev.cpwl.model.Optimize;
import dev.cpwl.runtime.Evaluator;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The tolerance, the cracks and the box that an imported partition gets. */
class ImportedModelTest {
  private static final CpwlCompiler COMPILER = new CpwlCompiler();
  private static final ImportOptions MAP = new ImportOptions("law");

  @TempDir Path folder;

  /** The region from one x to another, with a gain and an offset. */
  private static String region(double from, double to, double gain, double offset) {
    return "{\"A\": [-1, 1], \"b\": [%s, %s], \"F\": %s, \"g\": %s}"
        .formatted(-from, to, gain, offset);
  }

  private Path file(String... regions) throws IOException {
    return Files.writeString(
        folder.resolve("law.json"), "{\"regions\": [" + String.join(",", regions) + "]}");
  }

  private ImportedModel fitted(String... regions) throws IOException {
    return COMPILER.importModel(file(regions), MAP).fitted();
  }

  private static String said(ImportedModel model) {
    return model.warnings().toString();
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, ''",
    "3e-5, 0, tolerance 0.0001",
    "0, 1e-12, tolerance 1e-9",
    "9e-4, 0, tolerance 0.001"
  })
  void theToleranceIsThePowerOfTenThatTheDataNeeds(double jump, double crack, String added)
      throws IOException {
    ImportedModel model = fitted(region(-1, 0, 0, 0), region(crack, 1, 1, jump));
    assertThat(String.join("; ", model.additions())).isEqualTo(added);
    assertThat(COMPILER.compile(model.text()).warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1e-9, 1e-9", "1, 1", "1e9, 1e9"})
  void theVerdictIsTheSameInAnyUnits(double in, double out) throws IOException {
    String ramp = region(0, in, out / in, 0);
    String far = region(3 * in, 4 * in, 0, out);
    ImportedModel noisy =
        fitted(
            ramp,
            region(1.000001 * in, 2 * in, 0, 1.00001 * out),
            region(2 * in, 2.9 * in, 0, out),
            far);
    CompiledFunction map = COMPILER.compile(noisy.text());
    assertThat(map.warnings()).isEmpty();
    assertThat(map.evaluator().evaluate(in / 2)[0]).isCloseTo(out / 2, within(1e-4 * out));
    assertThat(map.evaluator().inDomain(new double[] {1.0000005 * in})).as("in the crack").isTrue();
    assertThat(map.evaluator().inDomain(new double[] {2.95 * in})).as("in the hole").isFalse();

    ImportedModel stepped = fitted(ramp, region(in, 2 * in, 0, 1.05 * out));
    assertThat(stepped.additions()).isEmpty();
    assertThat(said(stepped))
        .contains("too large to come from rounding")
        .doesNotContain("--tolerance", "far out");
  }

  /** Saturation at 0 and 3.7 in a toolbox's box, after a sliver far out whose gain is 1e9. */
  private Path withSliver() throws IOException {
    return file(
        region(9000, 9000.000000001, 1e9, -9e12),
        region(-1e4, 0, 0, 0),
        region(0, 1, 3.7, 0),
        region(1, 1e4, 0, 3.7));
  }

  @Test
  void aHugeGainIsNoExcuseForAJumpAndABoxLeavesItOut() throws IOException {
    ImportedModel whole = COMPILER.importModel(withSliver(), MAP).fitted();
    assertThat(whole.additions()).containsExactly("domain -8900 <= x <= 8900");
    assertThat(said(whole)).contains("jump far out", "-8900 <= x <= 8900", "NaN");
    CompiledFunction law = COMPILER.compile(whole.text());
    assertThat(law.warnings()).as("the sliver is left out").isEmpty();
    assertThat(law.evaluator().evaluate(8900)).containsExactly(3.7);
    assertThat(law.evaluator().evaluate(8901)[0]).isNaN();

    ImportedModel tooWide =
        COMPILER.withDomain("x <= 9500").importModel(withSliver(), MAP).fitted();
    assertThat(tooWide.additions()).isEmpty();
    assertThat(said(tooWide)).contains("narrow it to -8900 <= x <= 8900");
    assertThatThrownBy(() -> COMPILER.compile(tooWide.text())).hasMessageContaining("[jump]");

    ImportedModel boxed =
        COMPILER.withDomain("-1000 <= x <= 1000").importModel(withSliver(), MAP).fitted();
    assertThat(boxed.warnings()).isEmpty();
    assertThat(boxed.text()).contains("domain -1000 <= x <= 1000;").doesNotContain("9000");
    assertThat(COMPILER.compile(boxed.text()).evaluator().evaluate(0.5)).containsExactly(1.85);
  }

  @Test
  void anOutputThatGrowsToTheToolboxsBoxDoesNotHideAJumpNearby() throws IOException {
    assertThat(said(fitted(region(-1e4, 0, 1, 0), region(0, 1, 1, 0.5), region(1, 1e4, 1, 0.5))))
        .contains("jump by 0.5");
  }

  @Test
  void aWeightThatShouldBeZeroDoesNotStretchTheRange() throws IOException {
    String region =
        "{\"A\": [[1, 1e-17], [-1, 1e-17], [0, -1]], \"b\": [%s, %s, 1], \"F\": [0, 1], \"g\": %s}";
    String cut =
        "{\"A\": [[1, 0], [-1, 0], [0, 1], [0, -1]], \"b\": [1, 1, -1, 2], \"F\": [0, 1], \"g\": 0}";
    assertThat(said(fitted(region.formatted(0, 1, 0), region.formatted(1, 0, 0.5), cut)))
        .contains("jump by 0.5");
  }

  @Test
  void theOutputWithTheLeastRangeCounts() throws IOException {
    Path file =
        file(
            "{\"A\": [-1, 1], \"b\": [0, 1], \"F\": [1e6, 1], \"g\": [0, 0]}",
            "{\"A\": [-1, 1], \"b\": [-1, 2], \"F\": [0, 0], \"g\": [1e6, 1.5]}");
    assertThat(said(COMPILER.importModel(file, MAP).fitted())).contains("law[1] jumps");
    assertThat(COMPILER.importModel(file, MAP.withOutputs(List.of(0))).fitted().warnings())
        .isEmpty();
  }

  @Test
  void regionsThatDriftApartGetABox() throws IOException {
    ImportedModel model =
        fitted(
            "{\"A\": [1, 0], \"b\": 0, \"F\": [0, 1], \"g\": 0}",
            "{\"A\": [-1, 0], \"b\": 0, \"F\": [1, 1.00000001], \"g\": 0}");
    assertThat(said(model)).contains("jump far out");
    assertThat(COMPILER.compile(model.text()).evaluator().evaluate(1, 1000)[0])
        .isCloseTo(1001, within(0.1));
  }

  /** It saturates at 0 and 3.7. Its facets have the normal of its gains, in eight digits. */
  private static String[] saturating(double unit, double step) {
    double[] gains = {1234.56789, 3.14159265 / unit};
    double norm = Math.hypot(gains[0], gains[1]);
    String box = "[1, 0], [-1, 0], [0, 1], [0, -1]], \"b\": [%1$s, 1e4, 1e4, %2$s, %2$s]";
    String up = String.format(Locale.ROOT, "[%.7e, %.7e], ", gains[0] / norm, gains[1] / norm);
    String down = up.replace("[", "[-").replaceFirst(", ", ", -");
    String edge = String.format(Locale.ROOT, "%.7e", 3.7 / norm);
    String region = "{\"A\": [%s%s, \"F\": [%s, %s], \"g\": %s}";
    double far = 1e4 * unit;
    return new String[] {
      region.formatted(up + down, box.formatted(edge + ", 0", far), gains[0], gains[1], 0),
      region.formatted(down, box.formatted("-" + edge, far), 0, 0, 3.7 + step),
      region.formatted(up, box.formatted(0, far), 1e-17, 0, -4e-16)
    };
  }

  @ParameterizedTest
  @ValueSource(doubles = {100, 1e6})
  void theBoxIsSizedForEachInputAndTheLimitsHoldInIt(double unit) throws IOException {
    ImportedModel model = fitted(saturating(unit, 0));
    assertThat(model.additions()).anyMatch(statement -> statement.startsWith("tolerance"));
    for (Form form : List.of(Form.FUSED, Form.TREE)) {
      Evaluator law = COMPILER.withForm(form).compile(model.text()).evaluator();
      Random random = new Random(0);
      for (int i = 0; i < 2000; i++) {
        double y = unit * 2000 * (random.nextDouble() - 0.5);
        double sum = 3.7 * random.nextInt(2) + 1e-3 * random.nextGaussian();
        double u = law.evaluate((sum - 3.14159265 / unit * y) / 1234.56789, y)[0];
        assertThat(u).isBetween(0.0, 3.7);
        assertThat(u).isCloseTo(Math.max(0, Math.min(3.7, sum)), within(0.01));
      }
    }
  }

  @Test
  void aJumpNearTheOriginIsShownThereAndGetsNoBox() throws IOException {
    ImportedModel model = fitted(saturating(1, 0.2));
    assertThat(model.additions()).isEmpty();
    assertThat(said(model)).contains("jump by 0.2,").doesNotContain("far out", "10000");
  }

  @Test
  void unboundedRegionsWithoutAToleranceAreAdvisedADomain() throws IOException {
    Path file =
        file(
            "{\"A\": [[1, 1], [-1, -1]], \"b\": [1, 1], \"F\": [1, 1], \"g\": 0}",
            "{\"A\": [-1, -1.0000000000000002], \"b\": -1, \"F\": [0, 0], \"g\": 1}",
            "{\"A\": [1, 1.0000000000000002], \"b\": -1, \"F\": [0, 0], \"g\": -1}");
    ImportedModel model = COMPILER.importModel(file, MAP);
    assertThatThrownBy(() -> COMPILER.compile(model.text()))
        .hasMessageContainingAll("the inputs are unbounded", "`domain`")
        .hasMessageNotContaining("x[0] =");
    assertThat(COMPILER.compile(model.fitted().text()).evaluator().evaluate(100, -99.5)[0])
        .isCloseTo(0.5, within(1e-9));
  }

  /**
   * A slice of a polygon round (0.3, 0.7), on which the value rises from 0 to 1, in some digits.
   */
  private static String slice(double from, double to, int digits) {
    double middle = (from + to) / 2;
    double slope = 1 / Math.cos((to - from) / 2);
    double[] rise = {slope * Math.cos(middle), slope * Math.sin(middle)};
    double[] right = {Math.sin(from), -Math.cos(from)};
    double[] left = {-Math.sin(to), Math.cos(to)};
    ToDoubleFunction<double[]> atCentre = row -> 0.3 * row[0] + 0.7 * row[1];
    return String.format(
        Locale.ROOT,
        "{\"A\": [[#, #], [#, #], [#, #]], \"b\": [#, #, #], \"F\": [#, #], \"g\": #}"
            .replace("#", "%." + (digits - 1) + "e"),
        right[0],
        right[1],
        left[0],
        left[1],
        rise[0],
        rise[1],
        atCentre.applyAsDouble(right),
        atCentre.applyAsDouble(left),
        1 + atCentre.applyAsDouble(rise),
        rise[0],
        rise[1],
        -atCentre.applyAsDouble(rise));
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 8, 15})
  void thinRegionsThatWereRoundedAreStillShownToBeConvex(int digits) throws IOException {
    IntToDoubleFunction angle = k -> 2 * Math.PI * (k / 4 + k % 4 * 0.01) / 20;
    String[] slices =
        IntStream.range(0, 80)
            .mapToObj(k -> slice(angle.applyAsDouble(k), angle.applyAsDouble(k + 1), digits))
            .toArray(String[]::new);
    ImportedModel model = fitted(slices);
    CompiledFunction map = COMPILER.withOptimize(Optimize.SIZE).compile(model.text());

    double most = Math.max(1e-8, Math.pow(10, 3 - digits));
    for (int k = 0; k < 80; k++) {
      double x = Math.cos(angle.applyAsDouble(k));
      double y = Math.sin(angle.applyAsDouble(k));
      assertThat(map.evaluator().inDomain(new double[] {0.3 + x, 0.7 + y}))
          .as("a true vertex")
          .isTrue();
      assertThat(
              map.evaluator().inDomain(new double[] {0.3 + (1 + most) * x, 0.7 + (1 + most) * y}))
          .as("beyond it")
          .isFalse();
    }
    assertThat(map.warnings()).isEmpty();
    assertThat(map.javaSource().files().toString()).doesNotContain("UNIONS");
    assertThat(
            COMPILER
                .withOptimize(Optimize.SIZE)
                .compile(fitted(Arrays.copyOf(slices, 79)).text())
                .javaSource()
                .files()
                .toString())
        .as("with a slice missing")
        .contains("UNIONS");
    assertThat(map.evaluator().inDomain(new double[] {0.3, 0.7})).isTrue();
  }

  @Test
  void theUsersToleranceIsWrittenAndWeighed() throws IOException {
    Path file = file(region(0, 1, 1, 0), region(1, 2, 0, 1.004));
    assertThat(said(COMPILER.importModel(file, MAP).fitted())).contains("--tolerance 0.004");
    Function<String, ImportedModel> allowing =
        t -> COMPILER.importModel(file, MAP.withTolerance(new BigDecimal(t))).fitted();
    assertThat(allowing.apply("0.004").text()).contains("tolerance 0.004;", "cracks ");
    assertThat(COMPILER.compile(allowing.apply("0.004").text()).warnings()).isEmpty();
    assertThat(said(allowing.apply("0.001"))).contains("more than the tolerance");
    assertThat(said(allowing.apply("0.5"))).contains("over 1/100 of an output's range");
  }

  @Test
  void aDomainIsOneConditionOnTheInputs() throws IOException {
    Path file = file(region(0, 1, 1, 0));
    assertThatThrownBy(() -> COMPILER.withDomain("y <= 1").importModel(file, MAP))
        .hasMessageContaining("--domain:1:1");
    assertThatThrownBy(() -> COMPILER.withDomain("x <= 1; tolerance 5").importModel(file, MAP))
        .isInstanceOf(CpwlException.class);
    String text = COMPILER.withDomain("x <= 0.5 // volts").importModel(file, MAP).text();
    assertThat(COMPILER.compile(text).evaluator().inDomain(new double[] {0.75})).isFalse();
  }
}
