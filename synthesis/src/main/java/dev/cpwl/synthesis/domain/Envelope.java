package dev.cpwl.synthesis.domain;

import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Budget;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The intersection of those facets of some cases that hold all of the cases (Bemporad, Fukuda and
 * Torrisi, 2001), once each is pushed out over the noise. If the union of the cases is convex but
 * for cracks, this is its hull.
 *
 * <p>Rounding can take the tip of a thin case far through a true facet. So a facet may also be
 * passed by a few cases, which then need regions of their own.
 */
final class Envelope {
  /** A facet may be pushed out by this distance. */
  private static final double PUSH = 0.5;

  /** Rows that differ by this share of their terms are the same but for a solver's rounding. */
  private static final double SAME = 0x1p-46;

  private static final int MAX_FACETS = 2000;

  /** This many centres rule out nearly every inner facet. */
  private static final int SAMPLE = 256;

  /** A candidate facet is dropped if more than one case in this many sticks out of it. */
  private static final int FEW = 16;

  /**
   * A facet.
   *
   * @param holds for each case, a certificate that it holds there
   * @param passed the cases on which it does not
   */
  record Facet(HalfSpace halfSpace, List<Farkas> holds, Set<Integer> passed) {}

  private final CoreIndex cases;
  private final Budget budget;

  /** Shuffled, so that the search for one beyond an inner facet ends early. */
  private final List<double[]> centres;

  Envelope(CoreIndex cases, Budget budget) {
    this.cases = cases;
    this.budget = budget;
    this.centres = new ArrayList<>(cases.list.stream().map(Core::centre).toList());
    Collections.shuffle(centres, new Random(0));
  }

  /** The facets, the first of which are some given ones; empty if there are too many. */
  Optional<List<Facet>> facets(List<Row> declared) {
    List<Row> rows = new ArrayList<>(declared);
    List<double[]> rooms = cases.list.stream().map(core -> core.room(cases.metric)).toList();
    // Of near copies of a facet, the one of the case with the most room is taken.
    List<Integer> order =
        IntStream.range(0, cases.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -leastRoom(i, rooms.get(i))))
            .toList();
    for (int index : order) {
      Core core = cases.get(index);
      for (int j = 0; j < core.facets().size(); j++) {
        budget.check();
        Row row = core.facets().get(j).row();
        double push = PUSH * cases.norm(index, j) + SAME * core.sizeOf(row);
        double slack = Math.max(rooms.get(index)[j] / 4, SAME * core.sizeOf(row));
        if (!row.isConstant()
            && !isPassed(row, push, Math.min(SAMPLE, centres.size()))
            && rows.stream().noneMatch(known -> isNear(known, row, core, slack))
            && !isPassed(row, push, centres.size())) {
          rows.add(row);
        }
      }
      if (rows.size() > MAX_FACETS + declared.size()) {
        return Optional.empty();
      }
    }
    return Optional.of(pushed(rows));
  }

  private double leastRoom(int core, double[] room) {
    return IntStream.range(0, room.length)
        .mapToDouble(j -> room[j] / cases.norm(core, j))
        .min()
        .orElse(0);
  }

  /** Whether one of the first so many centres is beyond a row. */
  private boolean isPassed(Row row, double push, int count) {
    return centres.stream().limit(count).anyMatch(centre -> row.estimateAt(centre) > push);
  }

  /** Whether a multiple of a known row is within a slack of another all over a case. */
  private static boolean isNear(Row known, Row row, Core core, double slack) {
    int n = row.dimension();
    int largest = 0;
    for (int i = 0; i < n; i++) {
      largest = Math.abs(row.image(i)) > Math.abs(row.image(largest)) ? i : largest;
    }
    double scale = row.image(largest) / known.image(largest);
    double gap = Math.abs(row.image(n) - scale * known.image(n));
    for (int i = 0; i < n && gap <= slack; i++) {
      double reach = core.cell().box().reach(i);
      gap += Math.abs(row.image(i) - scale * known.image(i)) * (Double.isFinite(reach) ? reach : 1);
    }
    return scale > 0 && gap <= slack;
  }

  /** Those rows that hold all but a few cases after a push. */
  private List<Facet> pushed(List<Row> rows) {
    double[] limits =
        rows.stream()
            .mapToDouble(row -> PUSH * cases.metric.estimateNorm(row.approximate()))
            .toArray();
    List<Set<Integer>> passed =
        Stream.<Set<Integer>>generate(ConcurrentHashMap::newKeySet).limit(rows.size()).toList();
    IntPredicate failed = k -> passed.get(k).size() > cases.size() / FEW;
    double[] highest = new double[rows.size()];
    List<Farkas[]> holds =
        budget.map(
            "finding the hull",
            cases.size(),
            i -> {
              FarkasProver prover = new FarkasProver(cases.get(i).cell());
              Farkas[] own = new Farkas[rows.size()];
              for (int k = 0; k < own.length; k++) {
                FarkasProver.CertifiedBound bound =
                    failed.test(k)
                        ? FarkasProver.CertifiedBound.NONE
                        : height(prover, rows.get(k), limits[k]);
                own[k] = bound.certificate();
                if (!(bound.value() <= limits[k])) {
                  passed.get(k).add(i);
                } else if (bound.value() > 0) {
                  synchronized (highest) {
                    highest[k] = Math.max(highest[k], bound.value());
                  }
                }
              }
              return own;
            });
    return IntStream.range(0, rows.size())
        .filter(failed.negate())
        .mapToObj(
            k ->
                new Facet(
                    new HalfSpace(rows.get(k), Dilation.roundedUp(highest[k]), false),
                    holds.stream().map(own -> own[k]).toList(),
                    passed.get(k)))
        .toList();
  }

  /** A bound on a row over a case. Where doubles show none within a limit, it may be exactly 0. */
  private static FarkasProver.CertifiedBound height(FarkasProver prover, Row row, double limit) {
    Cell cell = prover.cell();
    if (cell.has(HalfSpace.of(row))) {
      return new FarkasProver.CertifiedBound(0, Farkas.NONE);
    }
    FarkasProver.CertifiedBound rough = prover.roughBound(row, cell.zero(), 0);
    return rough.value() <= limit ? rough : prover.bound(row, cell.zero(), limit);
  }
}
