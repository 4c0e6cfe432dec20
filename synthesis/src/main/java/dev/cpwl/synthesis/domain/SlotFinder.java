package dev.cpwl.synthesis.domain;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.synthesis.geometry.Doubles;
import dev.cpwl.synthesis.geometry.FarkasProver;
import dev.cpwl.synthesis.geometry.Polyhedron;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the slots, or narrow gaps, that are left between some enlarged cases, by shooting rays
 * along their facets' normals. Rays start at the middle of a facet and at its vertices, if those
 * are listed. If the middle has no neighbour, they also start opposite each case that lies in front
 * of the facet. Doubles alone decide, since a slot that is missed only stays outside the domain.
 */
final class SlotFinder {
  /**
   * What lies beside a case.
   *
   * @param slotted the facets that face another case across a slot
   * @param facing those and the facets that face one across a crack which is closed already
   */
  record Surroundings(BitSet slotted, BitSet facing, Optional<Crack> widest) {}

  /** The stretch of a ray within a case. */
  private record Chord(double from, double to) {}

  private final CoreIndex cases;
  private final List<Cell> enlarged;
  private final Cell declared;

  SlotFinder(CoreIndex cases, List<Cell> enlarged, Cell declared) {
    this.cases = cases;
    this.enlarged = enlarged;
    this.declared = declared;
  }

  /** What lies beyond some of a case's facets. */
  Surroundings beside(int core, BitSet inner) {
    BitSet slotted = new BitSet();
    BitSet facing = new BitSet();
    List<Crack> cracks = new ArrayList<>();
    Polyhedron shape = cases.get(core).shape();
    List<double[]> vertices = shape.estimateVertices().map(all -> List.of(all)).orElse(List.of());
    for (int facet : inner.stream().filter(j -> cases.norm(core, j) > 0).toArray()) {
      Row row = cases.get(core).facets().get(facet).row();
      List<double[]> starts = new ArrayList<>();
      shape.estimateCentreOf(row).ifPresent(starts::add);
      if (starts.stream().allMatch(middle -> chords(core, facet, middle).size() <= 1)) {
        starts.addAll(opposite(core, facet));
      }
      double on = -cases.norm(core, facet) * Dilation.PUSH / 2;
      vertices.stream().filter(vertex -> row.estimateAt(vertex) > on).forEach(starts::add);
      for (int i = 0; i < starts.size() && !slotted.get(facet); i++) {
        List<Chord> chords = chords(core, facet, starts.get(i));
        facing.set(facet, facing.get(facet) || chords.size() > 1);
        Optional<double[]> slot = slot(chords);
        if (slot.isPresent()) {
          slotted.set(facet);
          double[] normal = cases.normal(core, facet);
          double[] middle = Doubles.sum(starts.get(i), (slot.get()[0] + slot.get()[1]) / 2, normal);
          cases
              .wideCrack(
                  middle,
                  Doubles.sum(new double[normal.length], slot.get()[1] / 2, normal),
                  declared)
              .ifPresent(cracks::add);
        }
      }
    }
    return new Surroundings(slotted, facing, Crack.widest(cracks.stream()));
  }

  /**
   * For each other case, the middle of its part within 1 in front of a facet, projected onto that
   * facet.
   */
  private List<double[]> opposite(int core, int facet) {
    List<HalfSpace> front = new ArrayList<>(cases.get(core).facets());
    Row row = front.get(facet).row();
    double norm = cases.norm(core, facet);
    front.set(facet, new HalfSpace(row, norm, false));
    front.add(HalfSpace.of(row.negate()));
    List<double[]> starts = new ArrayList<>();
    for (int other : cases.near(cases.get(core).cell().box())) {
      if (row.estimateAt(cases.get(other).centre()) > 0) {
        Cell both = cases.get(other).cell().cut(front);
        double[] middle = new FarkasProver(both).estimateCentre();
        if (CoverSearch.seemsToHold(both, middle)) {
          starts.add(
              Doubles.sum(middle, -row.estimateAt(middle) / norm, cases.normal(core, facet)));
        }
      }
    }
    return starts;
  }

  /** Where a ray of length 1 passes through the enlarged cases, in order. */
  private List<Chord> chords(int core, int facet, double[] start) {
    double[] end = Doubles.sum(start, 1, cases.normal(core, facet));
    List<Chord> chords = new ArrayList<>();
    for (int other : cases.near(Box.at(start))) {
      List<HalfSpace> sides = enlarged.get(other).halfSpaces();
      double from = 0;
      double to = 1;
      for (int j = 0; j < sides.size() && from <= to; j++) {
        double first = sides.get(j).row().estimateAt(start) - sides.get(j).offset();
        double last = sides.get(j).row().estimateAt(end) - sides.get(j).offset();
        if (first > 0) {
          from = Math.max(from, last > 0 ? 2 : first / (first - last));
        } else if (last > 0) {
          to = Math.min(to, first / (first - last));
        }
      }
      if (from <= to || other == core) {
        chords.add(from <= to ? new Chord(from, to) : new Chord(0, 0));
      }
    }
    chords.sort(Comparator.comparingDouble(Chord::from));
    return chords;
  }

  /** The ends of the first stretch between two chords. */
  private static Optional<double[]> slot(List<Chord> chords) {
    double covered = 0;
    for (Chord chord : chords) {
      if (chord.from > covered) {
        return Optional.of(new double[] {covered, chord.from});
      }
      covered = Math.max(covered, chord.to);
    }
    return Optional.empty();
  }
}
