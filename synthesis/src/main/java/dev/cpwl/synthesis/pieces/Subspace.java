package dev.cpwl.synthesis.pieces;

import dev.cpwl.check.Scope;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.synthesis.geometry.Rows;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The span of the forms through which a graph reads its inputs. Five kinks in a hundred inputs make
 * a function of five variables, and {@code deadZone(sum(x))} is a function of one.
 *
 * <p>Independent forms are picked modulo a prime, in machine words. Only if they are few are they
 * brought to reduced echelon form. The checker confirms the span.
 */
final class Subspace {
  private static final long PRIME = Integer.MAX_VALUE;

  private final int inputs;
  private final List<BigInteger[]> independent = new ArrayList<>();

  /** Modulo the prime: each has 1 at its pivot, and 0 at the pivots before it. */
  private final List<long[]> residues = new ArrayList<>();

  private final List<Integer> pivots = new ArrayList<>();

  private Subspace(int inputs) {
    this.inputs = inputs;
  }

  /** A scope in the span of what it reads and of some more forms, unless that costs too much. */
  static Scope restrict(Scope scope, List<Affine> more, PieceLimit limit) {
    Graph graph = scope.graph();
    Subspace span = new Subspace(graph.inputs());
    Iterator<Stream<Affine>> groups =
        Stream.concat(
                Stream.of(more.stream(), graph.outputs().stream()),
                graph.nodes().stream().map(graph::formsOf))
            .iterator();
    while (groups.hasNext()) {
      if (!groups.next().distinct().allMatch(form -> span.add(form, limit))) {
        return scope;
      }
    }
    List<Affine> rows = Rows.echelon(span.independent.toArray(BigInteger[][]::new), graph.inputs());
    // Cracks are measured along the inputs themselves.
    boolean measured =
        !graph.branchings().isEmpty()
            && scope.widths().stream().anyMatch(width -> width.signum() > 0);
    return measured && !rows.stream().allMatch(Affine::isVariable)
        ? scope
        : scope.within(rows).orElse(scope);
  }

  /** Takes in a form, and says whether the span is still worth having. */
  private boolean add(Affine form, PieceLimit limit) {
    if (form.isConstant() || form.variable(0) >= inputs) {
      return true;
    }
    Budget.UNLIMITED.check();

    BigInteger[] entries = Arrays.copyOf(Row.of(form.headBelow(inputs), inputs).entries(), inputs);
    long[] rest = Arrays.stream(entries).mapToLong(Subspace::residue).toArray();
    for (int row = 0; row < residues.size(); row++) {
      long[] other = residues.get(row);
      long factor = PRIME - rest[pivots.get(row)];
      for (int i = 0; i < inputs && factor != PRIME; i++) {
        rest[i] = (rest[i] + factor * other[i]) % PRIME;
      }
    }
    int pivot = IntStream.range(0, inputs).filter(i -> rest[i] != 0).findFirst().orElse(-1);
    if (pivot >= 0) {
      long inverse =
          BigInteger.valueOf(rest[pivot]).modInverse(BigInteger.valueOf(PRIME)).longValue();
      residues.add(Arrays.stream(rest).map(x -> x * inverse % PRIME).toArray());
      pivots.add(pivot);
      independent.add(entries);
    }
    long rank = pivots.size();
    return rank < inputs && rank * rank * rank * inputs / 4 <= limit.steps();
  }

  private static long residue(BigInteger value) {
    return value.bitLength() < Long.SIZE
        ? Math.floorMod(value.longValue(), PRIME)
        : value.mod(BigInteger.valueOf(PRIME)).longValue();
  }
}
