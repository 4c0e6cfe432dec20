package dev.cpwl.synthesis.simplify;

import dev.cpwl.model.ir.Definition;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The numbers of one {@code scattered} for each output, all on the same sites.
 *
 * @param units what each input and its coordinates are divided by before they are triangulated
 * @param sites the coordinates of each site
 * @param values the outputs at each site
 */
public record SiteTable(
    List<BigFraction> units, List<List<BigFraction>> sites, List<List<BigFraction>> values) {
  /** The language's own triangulation, which is the parser's. */
  @FunctionalInterface
  public interface Triangulator {
    /**
     * The function that a table gives, on the convex hull of its sites.
     *
     * @throws CpwlException if they span no volume
     */
    Definition functionOf(SiteTable table);
  }

  /** The table on some of its sites. */
  SiteTable only(IntPredicate kept) {
    int[] rows = IntStream.range(0, sites.size()).filter(kept).toArray();
    return new SiteTable(
        units,
        Arrays.stream(rows).mapToObj(sites::get).toList(),
        Arrays.stream(rows).mapToObj(values::get).toList());
  }

  /**
   * The same table in units that make the sites' extents alike to within a factor of ten, as a
   * source in mixed units is advised to.
   */
  SiteTable balanced() {
    double[] extents = new double[units.size()];
    Arrays.setAll(
        extents,
        axis -> {
          List<BigFraction> coordinates = sites.stream().map(site -> site.get(axis)).toList();
          return Collections.max(coordinates).subtract(Collections.min(coordinates)).doubleValue();
        });
    double least = Arrays.stream(extents).min().orElseThrow();
    return new SiteTable(
        Arrays.stream(extents)
            .mapToObj(
                extent -> BigFraction.of(10).pow(DecimalStep.atMost(extent / least).exponent()))
            .toList(),
        sites,
        values);
  }
}
