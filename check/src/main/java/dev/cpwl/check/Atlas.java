package dev.cpwl.check;

import static dev.cpwl.check.Rejection.require;

import dev.cpwl.check.pieces.Crack;
import dev.cpwl.check.pieces.Replay;
import dev.cpwl.check.pieces.Stretch;
import dev.cpwl.check.polyhedra.AdvisedCell;
import dev.cpwl.check.polyhedra.Cell;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The pieces of a scope while the proof that they cover it is under way. It starts from the cases,
 * numbered as their moves come. The search then asks to widen them over cracks, and to close each
 * gap; a request that is not justified changes nothing.
 */
public final class Atlas {
  private final Scope scope;
  private final Budget budget;
  private final AdvisedCell space;
  private final List<Piece> cases;

  /** The cases, some of them stretched, and then the cracks. */
  private final List<Piece> pieces;

  /** For each of those, its case. */
  private final List<Replay.Case> sources;

  private final List<Replay.Gap> gaps;
  private final List<Covering> coverings;
  private final BitSet absorbed = new BitSet();
  private final List<BigFraction> widths;
  private final Map<Integer, double[]> rooms = new ConcurrentHashMap<>();

  private record Piece(AdvisedCell cell, List<Affine> laws) {}

  /** Starts from some cases and their gaps. */
  public Atlas(Cases found) {
    this.scope = found.scope;
    this.budget = scope.subject.budget;
    this.space = AdvisedCell.space(scope.graph().inputs(), scope.subject.prover);
    this.widths = scope.widths();
    this.cases =
        found.list().stream()
            .map(one -> new Piece(space.cut(one.cell().halfSpaces()), one.maps()))
            .toList();
    this.pieces = new ArrayList<>(cases);
    this.sources = new ArrayList<>(found.list());
    this.gaps = found.gaps();
    this.coverings =
        gaps.stream()
            .map(gap -> new Covering(space.cut(gap.cell().halfSpaces()), found.fullDimensional))
            .toList();
  }

  /** The walls of a piece as it stands. */
  public List<HalfSpace> walls(int piece) {
    return pieces.get(piece).cell().walls();
  }

  /** How far each wall of a case may move. Threads may share this. */
  public double[] room(int piece) {
    double[] least = widths.stream().mapToDouble(Numbers::roundDown).toArray();
    return rooms
        .computeIfAbsent(piece, key -> Stretch.room(cases.get(key).cell().cut(List.of()), least))
        .clone();
  }

  /** Moves a case's walls outwards, if it stays within the crack widths. Threads may share this. */
  public boolean stretch(int piece, double[] offsets) {
    List<HalfSpace> now = walls(piece);
    List<HalfSpace> moved =
        IntStream.range(0, now.size())
            .mapToObj(j -> new HalfSpace(now.get(j).row(), offsets[j], false))
            .toList();
    if (!IntStream.range(0, now.size()).allMatch(j -> now.get(j).repeats(moved.get(j)))
        || !Stretch.fits(offsets, room(piece))) {
      return false;
    }
    pieces.set(piece, new Piece(space.cut(moved), cases.get(piece).laws()));
    return true;
  }

  /**
   * Adds a crack as one more piece, and gives its number.
   *
   * @throws Rejection if it is not within the crack widths of its case
   */
  public int add(Crack crack) {
    AdvisedCell cell =
        space.cut(crack.walls().stream().map(wall -> HalfSpace.of(wall.exact())).toList());
    require(crack.isNear(cell, cases.get(crack.piece()).cell(), widths), "a crack is too wide");
    pieces.add(new Piece(cell.cut(List.of()), cases.get(crack.piece()).laws()));
    sources.add(sources.get(crack.piece()));
    return pieces.size() - 1;
  }

  /** Drops a case, if other cases cover it with equal laws. */
  public boolean absorb(int piece, Covering.Guide guide) {
    Covering covering = new Covering(pieces.get(piece).cell(), false);
    Covering.Guide others =
        (part, used) -> {
          int other = guide.choose(part, used);
          return other == piece || (other >= 0 && absorbed.get(other)) ? -1 : other;
        };
    covering.advance(other -> agreement(piece, other), others, budget);
    absorbed.set(piece, covering.isDone());
    return covering.isDone();
  }

  /** The walls of the part of another case where its laws are a piece's. */
  private List<HalfSpace> agreement(int piece, int other) {
    List<HalfSpace> walls = new ArrayList<>(cases.get(other).cell().walls());
    for (int output = 0; output < scope.graph().outputs().size(); output++) {
      Affine gap = cases.get(piece).laws().get(output).minus(cases.get(other).laws().get(output));
      Row form = space.formOf(gap);
      walls.addAll(List.of(HalfSpace.of(form), HalfSpace.of(form.negate())));
    }
    return walls;
  }

  /** Covers a gap with pieces, and gives some parts where that failed; none once it is closed. */
  public List<AdvisedCell> close(int gap, Covering.Guide guide) {
    return coverings
        .get(gap)
        .advance(
            piece -> {
              require(!absorbed.get(piece), "a gap is closed by a piece that was dropped");
              require(
                  gaps.get(gap).admits(sources.get(piece)),
                  "a gap is closed by another arm's piece");
              return walls(piece);
            },
            guide,
            budget);
  }

  /**
   * The finished pieces.
   *
   * @throws Rejection if a gap is still open
   */
  public Pieces pieces() {
    require(coverings.stream().allMatch(Covering::isDone), "a gap is not covered");
    return new Pieces(scope, kept(cases), kept(pieces));
  }

  private List<Pieces.Piece> kept(List<Piece> all) {
    Cell plain = Cell.space(widths.size());
    return IntStream.range(0, all.size())
        .filter(i -> !absorbed.get(i))
        .mapToObj(i -> new Pieces.Piece(plain.cut(all.get(i).cell.walls()), all.get(i).laws))
        .toList();
  }
}
