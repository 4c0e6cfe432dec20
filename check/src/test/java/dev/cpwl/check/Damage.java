package dev.cpwl.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Mutations.Mutant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The property that every check must have: damaged evidence is rejected, or else its result is
 * still true, and no other exception is thrown. The evidence is damaged in each single place that
 * {@link Mutations} finds, and then in several places at random, from a fixed seed.
 *
 * <p>Put the claim into the evidence beside its certificate, in a record of the test's own. A
 * damaged certificate alone cannot make a true claim false.
 */
public final class Damage<E, R> {
  private static final long SEED = 20;
  private static final int MAX_SINGLE_MUTANTS = 3000;
  private static final int RANDOM_WALKS = 200;
  private static final int WALK_LENGTH = 3;

  private final Function<E, R> check;
  private final Consumer<R> assertTrue;
  private int rejections;

  private Damage(Function<E, R> check, Consumer<R> assertTrue) {
    this.check = check;
    this.assertTrue = assertTrue;
  }

  /**
   * Asserts the property for one piece of evidence.
   *
   * @param valid evidence that must pass as it is
   * @param check runs the checker, and returns what it has accepted
   * @param assertTrue tests that by simpler means, such as evaluation at some points
   */
  public static <E, R> void assertRejectedOrTrue(
      E valid, Function<E, R> check, Consumer<R> assertTrue) {
    assertTrue.accept(check.apply(valid));
    Damage<E, R> damage = new Damage<>(check, assertTrue);
    Random random = new Random(SEED);
    List<Mutant<E>> singles = new ArrayList<>(Mutations.of(valid));
    Collections.shuffle(singles, random);
    singles.stream().limit(MAX_SINGLE_MUTANTS).forEach(mutant -> damage.attempt(mutant, ""));
    for (int walk = 0; walk < RANDOM_WALKS; walk++) {
      damage.walk(singles, random);
    }
    assertThat(damage.rejections).as("mutants that were rejected").isPositive();
  }

  private void walk(List<Mutant<E>> singles, Random random) {
    List<Mutant<E>> choices = singles;
    String earlier = "";
    for (int step = 0; step < WALK_LENGTH && !choices.isEmpty(); step++) {
      Mutant<E> mutant = choices.get(random.nextInt(choices.size()));
      choices = attempt(mutant, earlier).map(Mutations::of).orElse(choices);
      earlier += mutant.place() + ", then ";
    }
  }

  /** Checks a mutant, and returns it unless a constructor has refused it. */
  private Optional<E> attempt(Mutant<E> mutant, String earlier) {
    Optional<E> built = Optional.empty();
    try {
      built = Optional.of(mutant.build().get());
      R accepted = check.apply(built.get());
      assertTrue.accept(accepted);
    } catch (Rejection expected) {
      rejections++;
    } catch (RuntimeException | AssertionError fault) {
      throw new AssertionError("damage at " + earlier + mutant.place() + ": " + fault, fault);
    }
    return built;
  }
}
