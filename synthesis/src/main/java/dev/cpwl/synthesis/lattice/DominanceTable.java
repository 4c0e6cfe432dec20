package dev.cpwl.synthesis.lattice;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.Polyhedron;
import dev.cpwl.synthesis.geometry.Slack;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Finds the pieces on which each of some forms is above or below a target, without comparing each
 * form with each piece exactly.
 *
 * <p>Pieces are taken in runs of 64, which are one word of a {@link Member}'s bits. A form that is
 * clear of the target's range over a run's bounding box is settled for the whole run. The others
 * are tested on a few of each piece's vertices, and then on all. Rounding is bounded throughout,
 * and only a tie is left to exact arithmetic.
 */
final class DominanceTable {

  /**
   * Forms that cross a piece are dropped after this many vertices, and again at 4 times as many.
   */
  private static final int FIRST_VERTICES = 8;

  private final ListedOutput target;
  private final Budget budget;
  private final List<Row> rows;
  private final List<Member> members;
  private final GapBounds all;

  private DominanceTable(List<Affine> forms, ListedOutput target, Budget budget) {
    this.target = target;
    this.budget = budget;
    this.rows = forms.stream().map(form -> Row.of(form, target.dimension())).toList();
    this.members = forms.stream().map(form -> new Member(form, target.size())).toList();
    this.all = GapBounds.of(rows, target.dimension());
  }

  /** Each form as a member. */
  static List<Member> of(List<Affine> forms, ListedOutput target, Budget budget) {
    DominanceTable table = new DominanceTable(forms, target, budget);
    budget.map("comparing affine maps", PieceSet.words(target.size()), table::settleRun);
    return table.members;
  }

  private int settleRun(int word) {
    int from = word * Long.SIZE;
    int to = Math.min(target.size(), from + Long.SIZE);
    long[] above = new long[rows.size()];
    long[] below = new long[rows.size()];
    GapBounds bounded = overBox(from, to);
    double slack = target.slack().above();
    long run = -1L >>> (Long.SIZE - (to - from));
    GapBounds near =
        bounded.keep(
            form -> {
              above[form] = bounded.staysAbove(form, slack) ? run : 0;
              below[form] = bounded.staysBelow(form, -slack) ? run : 0;
              return (above[form] | below[form]) == 0;
            });
    for (int piece = from; piece < to; piece++) {
      settleByVertices(near, piece, above, below);
    }
    for (int form = 0; form < members.size(); form++) {
      members.get(form).on(Dominance.ABOVE)[word] = above[form];
      members.get(form).on(Dominance.BELOW)[word] = below[form];
    }
    return word;
  }

  /** Bounds on each form less the target, from a run's box and the target's range on the run. */
  private GapBounds overBox(int from, int to) {
    Row zero = Row.zero(target.dimension());
    Box hull = target.shape(from).box();
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (int piece = from; piece < to; piece++) {
      Box box = target.shape(piece).box();
      hull = hull.hull(box);
      low = Math.min(low, -box.ceiling(zero, target.row(piece)));
      high = Math.max(high, box.ceiling(target.row(piece), zero));
    }
    double[] level = new double[target.dimension() + 1];
    level[target.dimension()] = (low + high) / 2;
    return all.over(hull, level, (high - low) / 2);
  }

  /** Without a list of vertices, an inner point still rules one side out. */
  private void settleByVertices(GapBounds near, int piece, long[] above, long[] below) {
    Polyhedron shape = target.shape(piece);
    Optional<double[][]> vertices = shape.estimateVertices();
    double[][] points = vertices.orElseGet(() -> new double[][] {shape.inner().approximate()});
    double[] map = target.row(piece).approximate();
    Slack slack = target.slack();
    GapBounds forms =
        visited(
            near.unvisited(vertices.isPresent() ? shape.box() : Box.at(points[0]), map, 0),
            points,
            map);
    for (int form = 0; form < forms.size(); form++) {
      budget.check();
      int number = forms.number(form);
      boolean over =
          !forms.sinksBelow(form, -slack.above())
              && ((vertices.isPresent() && forms.staysAbove(form, -slack.below()))
                  || target.isAbove(rows.get(number), piece));
      boolean under =
          !forms.risesAbove(form, slack.above())
              && ((vertices.isPresent() && forms.staysBelow(form, slack.below()))
                  || target.isBelow(rows.get(number), piece));
      above[number] |= over ? 1L << piece : 0;
      below[number] |= under ? 1L << piece : 0;
    }
  }

  /**
   * The bounds over some points, without the forms that the first few show on both sides of the
   * map.
   */
  private GapBounds visited(GapBounds unvisited, double[][] points, double[] map) {
    List<double[]> mixed = new ArrayList<>(Arrays.asList(points));
    Collections.shuffle(mixed, new Random(1));
    double slack = target.slack().above();
    GapBounds forms = unvisited;
    int from = 0;
    for (int to = FIRST_VERTICES; 2 * to < points.length; to *= 4) {
      GapBounds seen = forms;
      seen.visit(mixed.subList(from, to), map);
      forms = seen.keep(form -> !(seen.sinksBelow(form, -slack) && seen.risesAbove(form, slack)));
      from = to;
    }
    forms.visit(mixed.subList(from, points.length), map);
    return forms;
  }
}
