package dev.cpwl.synthesis.pieces;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.Atlas;
import dev.cpwl.check.Pieces;
import dev.cpwl.check.Rejection;
import dev.cpwl.check.pieces.Crack;
import dev.cpwl.check.polyhedra.Covering;
import dev.cpwl.check.polyhedra.HalfSpace;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Definition;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.synthesis.mutants.Mutants;
import dev.cpwl.synthesis.mutants.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Asks an atlas to stretch, widen and drop its cases, rightly and wrongly. */
class CrackMutationTest {
  private static final Affine X = Affine.ofVariable(0);
  private static final Affine Y = Affine.ofVariable(1);
  private static final BigFraction HALF = BigFraction.of(1, 2);

  /** Each gives its half of the strip between two cases to that case, with no width to spare. */
  @Test
  void cracks() {
    Tally tally = new Tally("cracks");
    for (String rest : List.of("", "otherwise -> undefined")) {
      for (Affine across :
          List.of(X, X.times(BigFraction.of(3, 5)).plus(Y.times(BigFraction.of(4, 5))))) {
        String text =
            across.isVariable() ? "domain -3 <= [x, y] <= 3; let u = x;" : "let u = 0.6x + 0.8y;";
        Definition honest =
            Evidence.parse(
                "cracks 0.5; "
                    + text
                    + " return piecewise { u <= 0 -> y; u >= 1 -> 2; "
                    + rest
                    + " };");
        List<Affine> box = honest.walls();
        List<Crack> cracks =
            List.of(
                half(0, across, across, box),
                half(1, across, across.plus(BigFraction.of(-1)), box));
        Guarantee guarantee = new Guarantee(honest);
        assertThat(guarantee.refute(withCracks(honest, cracks).orElseThrow())).isEmpty();
        Mutants.changed(cracks, CrackMutationTest::spoilt)
            .forEach(
                mutant -> tally.add(mutant, () -> withCracks(honest, mutant), guarantee::refute));
        Mutants.each(
                honest.crackWidths(),
                width -> Stream.of(width.subtract(Mutants.TINY), width.divide(2)))
            .map(honest::withCracks)
            .forEach(
                narrower ->
                    tally.add(
                        narrower.cracks(),
                        () -> withCracks(narrower, cracks),
                        pieces -> new Guarantee(narrower).refute(pieces)));
      }
    }
    tally.close(200);
  }

  /** The half of the strip that is beside the line where a form is 0. */
  private static Crack half(int piece, Affine across, Affine beyond, List<Affine> box) {
    Affine distance = piece == 0 ? beyond : beyond.negate();
    List<HalfSpace> walls =
        Stream.concat(Stream.of(distance.negate(), distance.plus(HALF.negate())), box.stream())
            .map(wall -> HalfSpace.of(Row.of(wall, 2)))
            .toList();
    List<BigFraction> normal = List.of(across.weightOf(0), across.weightOf(1));
    return new Crack(
        piece,
        walls,
        normal.stream().map(part -> beyond.times(part.negate())).toList(),
        normal.stream()
            .map(
                part ->
                    Interval.of(BigFraction.ZERO, HALF).times(piece == 0 ? part.negate() : part))
            .toList());
  }

  private static Stream<Crack> spoilt(Crack crack) {
    int piece = crack.piece();
    Stream<List<HalfSpace>> walls =
        Mutants.changed(
            crack.walls(),
            wall -> Mutants.of(wall.toAffine()).map(form -> HalfSpace.of(Row.of(form, 2))));
    Stream<List<Interval>> ranges =
        Mutants.each(
            crack.ranges(),
            range ->
                Stream.of(
                    range.plus(Interval.of(BigFraction.ZERO, Mutants.TINY)),
                    range.plus(Interval.of(Mutants.TINY, BigFraction.ZERO)),
                    range.plus(Interval.of(BigFraction.ZERO, Mutants.TINY.negate())),
                    range.negate(),
                    Interval.ALL));
    // A crack that is wider, with ranges to match, is wrong only in its distance.
    HalfSpace far = new HalfSpace(crack.walls().get(1).row(), 0.125, false);
    Crack wider =
        new Crack(
            piece,
            Mutants.replaced(crack.walls(), 1, far),
            crack.step(),
            crack.ranges().stream().map(range -> range.times(BigFraction.of(5, 4))).toList());
    return Stream.of(
            Stream.of(wider, new Crack(1 - piece, crack.walls(), crack.step(), crack.ranges())),
            walls.map(others -> new Crack(piece, others, crack.step(), crack.ranges())),
            Mutants.each(crack.step(), Mutants::of)
                .map(step -> new Crack(piece, crack.walls(), step, crack.ranges())),
            ranges.map(others -> new Crack(piece, crack.walls(), crack.step(), others)))
        .flatMap(cracks -> cracks);
  }

  private static Optional<Pieces> withCracks(Definition function, List<Crack> cracks) {
    return Evidence.of(function)
        .replay(function, cracks.size(), atlas -> cracks.forEach(atlas::add));
  }

  /** A sharp wedge's tip runs off far faster than its walls move. */
  @Test
  void stretches() {
    Tally tally = new Tally("stretches");
    for (String shape :
        List.of(
            "0 <= x <= 1 and 0 <= y <= 2",
            "x <= 3 and y <= 0.01x and y >= -0.01x",
            "x >= -1 and y >= 0 and x + 1000y <= 1",
            "x >= 0 and y >= x")) {
      Definition function =
          Evidence.parse(
              "cracks [0.5, 0.05]; return piecewise { "
                  + shape
                  + " -> y; otherwise -> undefined };");
      Guarantee guarantee = new Guarantee(function);
      SplittableRandom random = new SplittableRandom(1);
      for (int i = 0; i < 60; i++) {
        double size = Math.pow(10, random.nextDouble(-3, 1));
        double[] offsets =
            random.ints(4, i % 8 == 0 ? -1 : 0, 3).mapToDouble(n -> n * size).toArray();
        tally.add(
            shape + " by " + Arrays.toString(offsets),
            () ->
                Evidence.of(function)
                    .replay(
                        function,
                        0,
                        atlas -> Rejection.require(atlas.stretch(0, offsets), "too far")),
            guarantee::refute);
      }
    }
    tally.close(100);
  }

  /** A case may be dropped only where others say just what it says, and those must then stay. */
  @Test
  void droppedCases() {
    Tally tally = new Tally("dropped cases");
    Definition honest =
        Evidence.parse(
            "return piecewise { x == 0 -> y; x <= 0 and y <= 1 -> x + y; x >= 0 -> y; otherwise -> 1 };");
    int cases = Evidence.of(honest).cases();
    assertThat(
            Evidence.of(honest)
                .replay(honest, 0, atlas -> absorb(atlas, 0, cases))
                .orElseThrow()
                .regions())
        .hasSize(cases - 1);
    Mutants.of(honest)
        .forEach(
            function -> {
              int count = Evidence.of(function).cases();
              Guarantee guarantee = new Guarantee(function);
              for (int i = 0; i < Math.min(2, count); i++) {
                int piece = i;
                tally.add(
                    function.graph(),
                    () ->
                        Evidence.of(function)
                            .replay(function, 0, atlas -> absorb(atlas, piece, count)),
                    guarantee::refute);
              }
            });
    tally.close(50);
  }

  private static void absorb(Atlas atlas, int piece, int cases) {
    Covering.Guide others =
        (part, used) ->
            IntStream.range(0, cases)
                .filter(other -> other != piece && !used.test(other))
                .findFirst()
                .orElse(-1);
    Rejection.require(atlas.absorb(piece, others), "it is needed");
  }
}
