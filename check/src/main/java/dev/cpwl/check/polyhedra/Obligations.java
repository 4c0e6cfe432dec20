package dev.cpwl.check.polyhedra;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import java.util.ArrayList;
import java.util.List;

/**
 * A result that the checker holds back until some inequalities are proved. The checker derives them
 * from the evidence, and the search answers with a {@link Farkas} certificate for each. So the
 * search need not repeat the checker's reasoning to know what will be asked.
 */
public final class Obligations<T> {
  private final List<Claim> claims;
  private final T result;

  private Obligations(List<Claim> claims, T result) {
    this.claims = List.copyOf(claims);
    this.result = result;
  }

  public List<Claim> claims() {
    return claims;
  }

  /**
   * The result, given a certificate for each claim in turn.
   *
   * @throws Rejection if one does not prove its claim
   */
  public T discharge(List<Farkas> certificates, Budget budget) {
    List<Farkas> given = List.copyOf(certificates);
    require(given.size() == claims.size(), "a claim has no certificate");
    budget.map(
        "checking certificates",
        claims.size(),
        i -> {
          Claim claim = claims.get(i);
          require(claim.cell().implies(claim.goal(), given.get(i)), claim.otherwise());
          return claim;
        });
    return result;
  }

  /**
   * Collects the claims that a result rests on. It is public for the checker's other packages. That
   * gives the search no way to forge a result: it can only wrap one that it has already, and the
   * checker accepts no obligations from outside.
   */
  public static final class Builder {
    private final List<Claim> claims = new ArrayList<>();

    /** Claims that a half-space holds on a cell, unless that needs no multipliers. */
    public void inside(Cell cell, HalfSpace goal, String otherwise) {
      if (!cell.has(goal) && (goal.strict() || !cell.implies(goal, Farkas.NONE))) {
        claims.add(new Claim(cell, goal, otherwise));
      }
    }

    /** Claims that a form is at most 0 on a cell. */
    public void atMostZero(Cell cell, Affine form, String otherwise) {
      inside(cell, HalfSpace.of(cell.rowOf(form)), otherwise);
    }

    /** Claims that a cell has no point, that is, that 0 &lt; 0 holds on it. */
    public void empty(Cell cell, String otherwise) {
      inside(cell, new HalfSpace(cell.zero(), true), otherwise);
    }

    public <T> Obligations<T> toProve(T result) {
      return new Obligations<>(claims, result);
    }
  }
}
