package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The checked numbers of a {@code scattered}.
 *
 * @param graph of one input for each axis; it has a value inside the hull
 * @param hull forms that are all at most 0 just on the sites' convex hull
 */
public record Scatter(Graph graph, List<Affine> hull) {
  /**
   * Makes tables, and triangulates each set of sites once. Tables on the same sites share their
   * cases.
   */
  public static final class Factory {
    private final Map<List<List<BigFraction>>, SimplexCases> known = new HashMap<>();

    /**
     * The table with a row for each site.
     *
     * @throws CpwlException if the sizes differ, a site has two values, or the sites are flat
     */
    public Scatter of(List<Axis> axes, Series values, Span span) {
      for (Axis axis : axes) {
        if (axis.coordinates().size() != values.size()) {
          throw new CpwlException(
              Diagnostic.error(
                      Code.SCATTERED,
                      axis.coordinates().span(),
                      "there are "
                          + Words.count(values.size(), "value")
                          + ", but "
                          + axis.name()
                          + " has "
                          + Words.count(axis.coordinates().size(), "coordinate"))
                  .withRemedy("give each site a coordinate in every vector, and a value"));
        }
      }
      Sites sites = new Sites(axes);
      List<BigFraction> heights = sites.valuesOf(values);
      SimplexCases mesh =
          known.computeIfAbsent(
              axes.stream().map(axis -> axis.coordinates().numbers()).toList(),
              unseen -> new SimplexCases(sites, span));
      return new Scatter(mesh.interpolate(heights), mesh.hull());
    }
  }
}
