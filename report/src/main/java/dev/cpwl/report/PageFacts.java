package dev.cpwl.report;

import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Region;
import dev.cpwl.model.ir.Statistics;
import dev.cpwl.model.ir.Traits;
import java.util.List;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * What the page tells of a function that compiled, beside its program.
 *
 * @param paper the size of Algorithm 1's network, if it could be counted
 * @param regions the pieces, if they could be listed
 * @param traits one per output
 * @param inside a point of the domain, for slices to pass through if its middle is not one
 */
public record PageFacts(
    Statistics statistics,
    Optional<Statistics> paper,
    Optional<List<Region>> regions,
    List<Traits> traits,
    List<BigFraction> inside,
    List<Diagnostic> warnings) {}
