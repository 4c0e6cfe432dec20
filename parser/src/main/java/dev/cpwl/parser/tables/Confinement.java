package dev.cpwl.parser.tables;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Branching;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.GraphBuilder;
import dev.cpwl.model.ir.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Adds to a graph the values that exist only on a convex set, and keeps track of those sets. Each
 * value gets a guard, so that leaving its set is an error. A value that turns out to be an output
 * loses the guard, and gives its set to the function's domain.
 */
public final class Confinement {
  private final GraphBuilder graph;
  private final Map<Affine, Guarded> liftable = new HashMap<>();

  public Confinement(GraphBuilder graph) {
    this.graph = graph;
  }

  /**
   * Where a table or an inverse is used.
   *
   * @param call the outermost call through which it was inlined
   * @param liftable whether it may limit the function's domain
   */
  public record Use(Span span, Optional<Span> call, boolean liftable) {}

  /** A function's outputs, and the half-spaces of its inputs in which they have values. */
  public record Lifted(List<Affine> outputs, List<Affine> halfSpaces) {}

  private record Guarded(Affine value, List<Affine> sides, Span span) {}

  public Affine scattered(Scatter table, List<Affine> arguments, Use use) {
    List<Affine> sides =
        table.hull().stream().map(side -> side.substitute(arguments::get)).toList();
    return guard(graph.apply(table.graph(), arguments).get(0), sides, use);
  }

  public Affine inverse(Inverse inverse, Affine argument, Use use) {
    return guard(
        graph.add(new Curve(argument, inverse.line())),
        inverse.domain().halfSpacesOf(argument),
        use);
  }

  private Affine guard(Affine value, List<Affine> sides, Use use) {
    if (sides.isEmpty()) {
      return value;
    }
    Branching inside =
        Branching.inside(Branching.Kind.CALLEE_DOMAIN, sides, use.span(), use.span(), use.call());
    Affine guarded = graph.picks(inside, List.of(List.of(value))).get(0);
    if (use.liftable() && !sides.stream().allMatch(Affine::isConstant)) {
      liftable.put(guarded, new Guarded(value, sides, use.span()));
    }
    return guarded;
  }

  /**
   * Takes the guards off some outputs. A set that is not convex in the inputs makes them partial.
   */
  public Lifted lift(List<Affine> outputs) {
    List<Guarded> guards =
        outputs.stream().flatMap(form -> Stream.ofNullable(liftable.get(form))).toList();
    List<Affine> bare =
        outputs.stream()
            .map(form -> Optional.ofNullable(liftable.get(form)).map(Guarded::value).orElse(form))
            .toList();
    int inputs = graph.inputs().size();
    Predicate<Affine> plain = side -> side.variables().allMatch(signal -> signal < inputs);
    List<Affine> sides =
        guards.stream().flatMap(guard -> guard.sides().stream()).distinct().toList();
    List<Affine> bent = sides.stream().filter(plain.negate()).toList();
    if (bent.isEmpty()) {
      return new Lifted(bare, sides);
    }
    Span span = guards.get(0).span();
    Branching inside =
        Branching.inside(Branching.Kind.PARTIAL, bent, span, span, Optional.of(span));
    return new Lifted(graph.picks(inside, List.of(bare)), sides.stream().filter(plain).toList());
  }
}
