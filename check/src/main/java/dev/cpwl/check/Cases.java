package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.pieces.ListingStep;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.check.polyhedra.Obligations;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A scope cut into cases and gaps. Each point where the scope has a value is in a case whose maps
 * give it.
 */
public final class Cases {
  final Scope scope;
  final boolean fullDimensional;
  private final Replay.Result found;

  private Cases(Scope scope, boolean fullDimensional, Replay.Result found) {
    this.scope = scope;
    this.fullDimensional = fullDimensional;
    this.found = found;
  }

  /**
   * The cases that some steps lead to.
   *
   * @param inner a point of the domain's interior, if it has one, and otherwise any point
   */
  public static Obligations<Cases> of(
      Scope scope, List<ListingStep> steps, List<BigFraction> inner) {
    List<BigFraction> point = List.copyOf(inner);
    require(
        point.size() == scope.graph().inputs(), "a point has another dimension than its domain");
    boolean fullDimensional =
        scope.walls().stream()
            .allMatch(side -> side.evaluate(point::get).signum() < (side.isConstant() ? 1 : 0));
    Obligations.Builder claims = new Obligations.Builder();
    Replay.Result found =
        Replay.of(
            scope.graph(),
            scope.domain(),
            fullDimensional,
            List.copyOf(steps),
            claims,
            scope.subject.budget);
    return claims.toProve(new Cases(scope, fullDimensional, found));
  }

  public List<Replay.Case> list() {
    return found.cases();
  }

  public List<Replay.Gap> gaps() {
    return found.gaps();
  }
}
