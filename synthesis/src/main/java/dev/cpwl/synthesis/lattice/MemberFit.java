package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.synthesis.geometry.FloatPolyhedron;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Fits one affine form to be above a target on some pieces and below it on others, but for the
 * slack. That is a linear program in the form's weights, with a row for each vertex of those
 * pieces. It maximises the least margin, and adds rows only as its optimum breaks them (Kelley's
 * cutting planes). All is in doubles, with the pieces' box scaled to a cube and the slack to 1.
 */
final class MemberFit {
  /** A margin that no rounding of a member uses up. */
  private static final double AMPLE = 0.1;

  private static final int MAX_ROUNDS = 30;

  /** The rows that a round adds for each side. */
  private static final int CUTS = 4;

  /** The most vertices that all fits together may visit, which takes some seconds. */
  private static final long MAX_VISITS = 2_000_000_000L;

  private final ListedOutput target;
  private final UnaryOperator<Affine> rounding;
  private final int dimension;
  private final double[] middle;
  private final double[] radius;

  /** For each piece its vertices, each with the target's value as a last coordinate. */
  private final double[][][] vertices;

  /** The most that a weight may move: the spread of the target's values, and the slack. */
  private final double reach;

  private final List<Member> made = new ArrayList<>();
  private long visits;

  /** A vertex, and by how much a form is on the wrong side of it. */
  private record Cut(int piece, int vertex, double excess) {}

  private MemberFit(ListedOutput target, UnaryOperator<Affine> rounding, Box box) {
    this.target = target;
    this.rounding = rounding;
    this.dimension = target.dimension();
    this.radius =
        IntStream.range(0, dimension).mapToDouble(i -> (box.high(i) - box.low(i)) / 2).toArray();
    this.middle = IntStream.range(0, dimension).mapToDouble(i -> box.low(i) + radius[i]).toArray();
    this.vertices = new double[target.size()][][];
    Arrays.setAll(
        vertices,
        piece ->
            Arrays.stream(target.shape(piece).estimateVertices().orElseThrow())
                .map(x -> scaled(x, target.row(piece).estimateAt(x)))
                .toArray(double[][]::new));
    DoubleSummaryStatistics values =
        Arrays.stream(vertices)
            .flatMap(Arrays::stream)
            .mapToDouble(v -> v[dimension])
            .summaryStatistics();
    this.reach = 2 * (values.getMax() - values.getMin() + 1);
  }

  /** Empty if there is no slack, or some piece is unbounded or has too many vertices to list. */
  static Optional<MemberFit> of(ListedOutput target, UnaryOperator<Affine> rounding) {
    List<Polyhedron> shapes = IntStream.range(0, target.size()).mapToObj(target::shape).toList();
    return target.slack().below() > 0
            && shapes.stream().allMatch(shape -> shape.estimateVertices().isPresent())
        ? shapes.stream()
            .map(Polyhedron::box)
            .reduce(Box::hull)
            .map(box -> new MemberFit(target, rounding, box))
        : Optional.empty();
  }

  /** Every member that has been fitted. One that was not needed may serve elsewhere. */
  Stream<Member> made() {
    return made.stream();
  }

  private double[] scaled(double[] x, double value) {
    double[] vertex = new double[dimension + 1];
    Arrays.setAll(
        vertex,
        i -> i < dimension ? (x[i] - middle[i]) / radius[i] : value / target.slack().below());
    return vertex;
  }

  private double[] weightsOf(Member member) {
    Row row = Row.of(member.form(), dimension);
    double[] weights = new double[dimension + 1];
    Arrays.setAll(
        weights,
        i ->
            (i < dimension ? row.image(i) * radius[i] : row.estimateAt(middle))
                / target.slack().below());
    return weights;
  }

  private Affine formOf(double[] weights) {
    Affine.Sum form =
        Affine.sum().add(BigFraction.from(weights[dimension] * target.slack().below()));
    for (int i = 0; i < dimension; i++) {
      form.add(
          BigFraction.from(weights[i] * target.slack().below() / radius[i]),
          Affine.ofVariable(i).plus(BigFraction.from(-middle[i])));
    }
    return form.build();
  }

  /** How far a member is from being on a side of a piece, in slacks; at most 0 if it is there. */
  double excess(Member member, Dominance side, int piece) {
    return worst(weightsOf(member), side, piece).excess;
  }

  private Cut worst(double[] weights, Dominance side, int piece) {
    double sign = side == Dominance.ABOVE ? -1 : 1;
    double most = Double.NEGATIVE_INFINITY;
    int at = 0;
    for (int v = 0; v < vertices[piece].length; v++) {
      double[] vertex = vertices[piece][v];
      double gap = weights[dimension] - vertex[dimension];
      for (int i = 0; i < dimension; i++) {
        gap += weights[i] * vertex[i];
      }
      if (sign * gap > most) {
        most = sign * gap;
        at = v;
      }
    }
    visits += vertices[piece].length;
    return new Cut(piece, at, most - 1);
  }

  /** A member that solves a subproblem by itself, if one is found from a start. */
  Optional<Member> member(Subproblem problem, Member start) {
    double[] origin = weightsOf(start);
    List<double[]> rows = new ArrayList<>();
    for (int i = 0; i <= dimension; i++) {
      rows.add(bound(i, 1, reach));
      rows.add(bound(i, -1, reach));
    }
    rows.add(bound(dimension + 1, 1, 1));
    double[] weights = origin.clone();
    double margin = 1;
    for (int round = 0; round < MAX_ROUNDS && visits < MAX_VISITS; round++) {
      if (addCuts(problem, weights, origin, rows) <= -Math.min(AMPLE, 0.99 * margin)) {
        Member member = compared(rounding.apply(formOf(weights)));
        return Optional.of(member)
            .filter(
                found ->
                    Stream.of(Dominance.values())
                        .allMatch(side -> problem.on(side).isIn(found.on(side))));
      }
      double[] best =
          new FloatPolyhedron(rows.toArray(double[][]::new), dimension + 2)
              .maximize(bound(dimension + 1, 1, 0));
      if (best == null || !(best[dimension + 1] > 0)) {
        break;
      }
      margin = best[dimension + 1];
      Arrays.setAll(weights, i -> origin[i] + best[i]);
    }
    return Optional.empty();
  }

  /** A bound on one variable. The variables are the weights' moves, and then the margin. */
  private double[] bound(int variable, double sign, double most) {
    double[] row = new double[dimension + 3];
    row[variable] = sign;
    row[dimension + 2] = -most;
    return row;
  }

  /** Adds the rows of the vertices where some weights do worst, and gives the largest excess. */
  private double addCuts(
      Subproblem problem, double[] weights, double[] origin, List<double[]> rows) {
    double largest = Double.NEGATIVE_INFINITY;
    for (Dominance side : Dominance.values()) {
      double sign = side == Dominance.ABOVE ? -1 : 1;
      PriorityQueue<Cut> cuts = new PriorityQueue<>(Comparator.comparingDouble(Cut::excess));
      problem
          .on(side)
          .forEach(
              piece -> {
                Cut cut = worst(weights, side, piece);
                if (cuts.size() < CUTS || cut.excess > cuts.element().excess) {
                  cuts.add(cut);
                }
                if (cuts.size() > CUTS) {
                  cuts.remove();
                }
              });
      for (Cut cut : cuts) {
        double[] vertex = vertices[cut.piece][cut.vertex];
        double[] row = new double[dimension + 3];
        double gap = -vertex[dimension];
        for (int i = 0; i <= dimension; i++) {
          row[i] = sign * (i < dimension ? vertex[i] : 1);
          gap += origin[i] * sign * row[i];
        }
        row[dimension + 1] = 1;
        row[dimension + 2] = sign * gap - 1;
        rows.add(row);
        largest = Math.max(largest, cut.excess);
      }
    }
    return largest;
  }

  private Member compared(Affine form) {
    Member member = new Member(form, target.size());
    double[] weights = weightsOf(member);
    for (int piece = 0; piece < target.size(); piece++) {
      for (Dominance side : Dominance.values()) {
        if (worst(weights, side, piece).excess <= 0) {
          member.putOn(side, piece);
        }
      }
    }
    made.add(member);
    return member;
  }
}
