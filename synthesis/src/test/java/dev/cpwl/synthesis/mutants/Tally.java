package dev.cpwl.synthesis.mutants;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Rejection;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Puts mutants to the checker, fails if it accepts a false one, and counts. */
public final class Tally {
  private final String name;
  private int tried;
  private int rejected;

  public Tally(String name) {
    this.name = name;
  }

  /** What a check gives; empty if it rejects. */
  public static <T> Optional<T> verdict(Supplier<Optional<T>> check) {
    try {
      return check.get();
    } catch (Rejection expected) {
      return Optional.empty();
    }
  }

  /**
   * Takes one mutant.
   *
   * @param check gives what the checker then vouches for
   * @param refute gives a point at which that is false, if it finds one
   */
  public <T> void add(Object mutant, Supplier<Optional<T>> check, Function<T, Optional<?>> refute) {
    Optional<T> accepted = verdict(check);
    add(accepted.isPresent());
    assertThat(accepted.flatMap(refute)).as(() -> "accepted: " + mutant).isEmpty();
  }

  /** Counts a mutant that the caller judges. */
  public void add(boolean accepted) {
    tried++;
    rejected += accepted ? 0 : 1;
  }

  /** Prints the counts. At least so many mutants, and a third of all, must have been rejected. */
  public void close(int least) {
    System.out.println("mutants of " + name + ": " + rejected + " of " + tried + " rejected");
    assertThat(rejected).isGreaterThanOrEqualTo(Math.max(least, tried / 3));
  }
}
