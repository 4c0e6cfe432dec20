package dev.cpwl.synthesis.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cpwl.check.trees.Complex;
import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class WeldingTest {
  private static final double WIDTH = 1e-8;

  /** A complex with some of another's parts replaced. */
  private record Edited(Complex whole, List<double[]> corners, List<List<int[]>> levels)
      implements Complex {
    @Override
    public List<int[]> faces(int dimension) {
      return levels.get(dimension - 1);
    }

    @Override
    public double[] anchor(int cell, int corner) {
      return whole.anchor(cell, corner);
    }
  }

  @Property(tries = 50, seed = "1", shrinking = ShrinkingMode.OFF)
  void noisyCasesFillTheirBoxUnlessOneIsMissing(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Folds folds =
        Folds.of(random, random.nextInt(1, 5), random.nextInt(2, 6), true)
            .noisy(random, random.nextBoolean() ? -12 : -7);
    assertThat(admits(folds, weld(folds))).isTrue();
    if (folds.regions().size() > 1) {
      Folds holed = without(folds, random.nextInt(folds.regions().size()));
      assertThat(admits(holed, weld(holed))).isFalse();
    }
  }

  @Test
  void noComplexHidesAHole() {
    SplittableRandom random = new SplittableRandom(4);
    Folds folds = Folds.of(random, 3, 3, true).noisy(random);
    Complex whole = weld(folds);
    int last = folds.regions().size() - 1;
    Folds holed = without(folds, last);
    List<int[]> cells = whole.faces(3);
    List<Complex> mutants = new ArrayList<>(List.of(whole));
    mutants.add(withFaces(whole, 3, Collections.nCopies(last, new int[0])));
    for (int k = 0; k < last; k++) {
      // A neighbour takes over the missing cell, or only its facets.
      List<int[]> merged = new ArrayList<>(cells.subList(0, last));
      merged.set(
          k,
          IntStream.concat(Arrays.stream(cells.get(k)), Arrays.stream(cells.get(last))).toArray());
      mutants.add(withFaces(whole, 3, merged));
    }
    List<int[]> open =
        cells.subList(0, last).stream()
            .map(
                cell ->
                    Arrays.stream(cell)
                        .filter(side -> Arrays.stream(cells.get(last)).noneMatch(s -> s == side))
                        .toArray())
            .toList();
    mutants.add(withFaces(whole, 3, open));
    assertThat(mutants).hasSize(10).noneMatch(mutant -> admits(holed, mutant));
  }

  @Test
  void aCornerMayNotMoveNorAFaceLoseASide() {
    SplittableRandom random = new SplittableRandom(4);
    Folds folds = Folds.of(random, 2, 3, true).noisy(random);
    Complex whole = weld(folds);
    List<Complex> mutants = new ArrayList<>();
    for (int k = 0; k < whole.corners().size(); k++) {
      List<double[]> moved = new ArrayList<>(whole.corners());
      moved.set(k, new double[] {moved.get(k)[0] + 2 * WIDTH, moved.get(k)[1]});
      mutants.add(new Edited(whole, moved, levels(whole)));
    }
    for (int d = 1; d <= 2; d++) {
      for (int k = 0; k < whole.faces(d).size(); k++) {
        List<int[]> faces = new ArrayList<>(whole.faces(d));
        faces.set(k, Arrays.copyOf(faces.get(k), faces.get(k).length - 1));
        mutants.add(withFaces(whole, d, faces));
      }
    }
    assertThat(admits(folds, new Edited(whole, whole.corners(), levels(whole)))).isTrue();
    assertThat(mutants).hasSizeGreaterThan(20).noneMatch(mutant -> admits(folds, mutant));
  }

  private static Folds without(Folds folds, int index) {
    List<Region> rest = new ArrayList<>(folds.regions());
    rest.remove(index);
    return new Folds(folds.inputs(), rest, folds.units(), folds.tolerance());
  }

  private static List<List<int[]>> levels(Complex complex) {
    return IntStream.rangeClosed(1, complex.corners().get(0).length)
        .mapToObj(complex::faces)
        .toList();
  }

  private static Complex withFaces(Complex complex, int dimension, List<int[]> faces) {
    List<List<int[]>> levels = new ArrayList<>(levels(complex));
    levels.set(dimension - 1, faces);
    return new Edited(complex, complex.corners(), levels);
  }

  private static Complex weld(Folds folds) {
    double[] widths = new double[folds.inputs()];
    Arrays.fill(widths, folds.tolerance().doubleValue());
    List<Site> sites =
        Site.all(folds.polyhedra(), Folds.cell(List.of(), folds.inputs()), Folds.BUDGET);
    return Welding.of(sites, widths, Folds.BUDGET).orElseThrow();
  }

  /** Whether the checker takes the folds' box, widened by their noise, for the domain. */
  private static boolean admits(Folds folds, Complex complex) {
    BigFraction end = folds.tolerance().divide(1000).add(Folds.REACH);
    List<Affine> box =
        folds.units().stream()
            .flatMap(axis -> Interval.of(end.negate(), end).wallsOf(axis).stream())
            .toList();
    return DomainTestsTest.check(folds).admit(box, complex);
  }
}
