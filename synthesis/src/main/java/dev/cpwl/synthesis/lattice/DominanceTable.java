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
import java.util.stream.IntStream;

/**
 * Finds the pieces on which each of some forms is above or below a target, without comparing each
 * form with each piece exactly.
 *
 * <p>Consecutive pieces are grouped in runs of 4,096 and then of 64. A form that is clear of the
 * target's range over a run's bounding box is settled for the whole run. The others are tested on
 * each piece's box, then on a few of its vertices, and then on all. Rounding is bounded throughout,
 * and only a tie is left to exact arithmetic.
 */
final class DominanceTable {
  /** A short run is one word of a {@link Member}'s bits, and a long run has this many. */
  private static final int WORDS_PER_RUN = 64;

  /**
   * Forms that cross a piece are dropped after this many vertices, and again at 4 times as many.
   */
  private static final int FIRST_VERTICES = 8;

  /** A box around some pieces, and the target's least and greatest value on them. */
  private record ValueBox(Box box, double low, double high) {
    ValueBox hull(ValueBox other) {
      return new ValueBox(
          box.hull(other.box), Math.min(low, other.low), Math.max(high, other.high));
    }
  }

  private final ListedOutput target;
  private final Budget budget;
  private final List<Row> rows;
  private final List<Member> members;
  private final List<ValueBox> words;

  private DominanceTable(List<Affine> forms, ListedOutput target, Budget budget) {
    this.target = target;
    this.budget = budget;
    this.rows = forms.stream().map(form -> Row.of(form, target.dimension())).toList();
    this.members = forms.stream().map(form -> new Member(form, target.size())).toList();
    this.words =
        budget.map(
            "bounding pieces",
            PieceSet.words(target.size()),
            word -> piecesOf(word).mapToObj(this::valueBox).reduce(ValueBox::hull).orElseThrow());
  }

  /** Each form as a member. */
  static List<Member> of(List<Affine> forms, ListedOutput target, Budget budget) {
    DominanceTable table = new DominanceTable(forms, target, budget);
    GapBounds all = GapBounds.of(table.rows, target.dimension());
    int words = table.words.size();
    for (int first = 0; first < words; first += WORDS_PER_RUN) {
      int from = first;
      int to = Math.min(words, from + WORDS_PER_RUN);
      GapBounds near = table.settleRun(all, from, to);
      budget.map("comparing affine maps", to - from, word -> table.settleWord(near, from + word));
    }
    return table.members;
  }

  private IntStream piecesOf(int word) {
    return IntStream.range(word * Long.SIZE, Math.min(target.size(), (word + 1) * Long.SIZE));
  }

  private ValueBox valueBox(int piece) {
    Box box = target.shape(piece).box();
    Row map = target.row(piece);
    Row zero = Row.zero(target.dimension());
    return new ValueBox(box, -box.ceiling(zero, map), box.ceiling(map, zero));
  }

  /** Settles the forms that pass clear of some words' pieces, and gives the others. */
  private GapBounds settleRun(GapBounds forms, int from, int to) {
    ValueBox run = words.subList(from, to).stream().reduce(ValueBox::hull).orElseThrow();
    double[] level = new double[target.dimension() + 1];
    level[target.dimension()] = (run.low + run.high) / 2;
    GapBounds bounded = forms.over(run.box, level, (run.high - run.low) / 2);
    double slack = target.slack().above();
    return bounded.keep(
        form -> {
          boolean above = bounded.staysAbove(form, slack);
          if (!above && !bounded.staysBelow(form, -slack)) {
            return true;
          }
          Member member = members.get(bounded.number(form));
          long[] bits = member.on(above ? Dominance.ABOVE : Dominance.BELOW);
          Arrays.fill(bits, from, to, -1);
          bits[to - 1] >>>= Math.max(0, to * Long.SIZE - target.size());
          return false;
        });
  }

  private int settleWord(GapBounds near, int word) {
    GapBounds forms = settleRun(near, word, word + 1);
    long[] above = new long[rows.size()];
    long[] below = new long[rows.size()];
    piecesOf(word)
        .forEach(
            piece ->
                settleByVertices(settleByBox(forms, piece, above, below), piece, above, below));
    for (int form = 0; form < forms.size(); form++) {
      int number = forms.number(form);
      members.get(number).on(Dominance.ABOVE)[word] = above[number];
      members.get(number).on(Dominance.BELOW)[word] = below[number];
    }
    return word;
  }

  private GapBounds settleByBox(GapBounds forms, int piece, long[] above, long[] below) {
    GapBounds bounded = forms.over(target.shape(piece).box(), target.row(piece).approximate(), 0);
    double slack = target.slack().above();
    return bounded.keep(
        form -> {
          boolean over = bounded.staysAbove(form, slack);
          boolean under = bounded.staysBelow(form, -slack);
          above[bounded.number(form)] |= over ? 1L << piece : 0;
          below[bounded.number(form)] |= under ? 1L << piece : 0;
          return !(over || under);
        });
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
