package dev.cpwl.tests.differential;

import dev.cpwl.model.Form;
import dev.cpwl.model.Method;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.constraints.IntRange;

/** Random programs against the exact interpreter. A failure shrinks to the smallest size. */
@PropertyDefaults(tries = 60)
class DifferentialTest {
  @Property(seed = "1", tries = 120)
  void expressionsAgree(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int size) {
    check(Sample.Kind.EXPRESSION, seed, size);
  }

  @Property(seed = "2")
  void fansAgree(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int size) {
    check(Sample.Kind.FAN, seed, size);
  }

  @Property(seed = "3")
  void triangulationsAgree(@ForAll long seed, @ForAll @IntRange(min = 1, max = 5) int size) {
    check(Sample.Kind.TRIANGULATION, seed, size);
  }

  @Property(seed = "4", tries = 30)
  void noiseAndCracksStayWithinTheProvedError(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3) int size) {
    check(Sample.Kind.NOISY, seed, size);
  }

  @Property(seed = "5")
  void aPlantedJumpIsFound(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int size) {
    check(Sample.Kind.JUMP, seed, size);
  }

  @Property(seed = "6")
  void aPlantedGapIsFound(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int size) {
    check(Sample.Kind.GAP, seed, size);
  }

  @Property(seed = "7", tries = 24)
  void compiledClassesAgree(@ForAll long seed, @ForAll Method method, @ForAll Form form) {
    Sample.Kind kind =
        new Dice(seed)
            .pick(
                List.of(
                    Sample.Kind.EXPRESSION,
                    Sample.Kind.FAN,
                    Sample.Kind.TRIANGULATION,
                    Sample.Kind.NOISY));
    check(kind.draw(seed, 3), oracle -> oracle.checkClass(method, form));
  }

  private static void check(Sample.Kind kind, long seed, int size) {
    Form form = new Dice(~seed).pick(List.of(Form.values()));
    check(kind.draw(seed, size), oracle -> oracle.check(form));
  }

  private static void check(Sample sample, Consumer<Oracle> check) {
    try {
      check.accept(new Oracle(sample));
    } catch (AssertionError | RuntimeException failure) {
      throw new AssertionError("failed on\n" + sample.text(), failure);
    }
  }
}
