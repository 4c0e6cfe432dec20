package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Farkas;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.ValueTree;
import dev.cpwl.synthesis.geometry.FarkasProver;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * The constants and inputs that an output never passes: the bounds of a final clamp or table, and
 * the levels at which a controller saturates. Leaves need not repeat them. The floors come first,
 * and then the ceilings.
 */
final class OutputClamp {
  /** A member of the output's maps, with a certificate on each region that it bounds the map. */
  private record Limit(int member, List<Farkas> certificates) {}

  private final OutputMaps maps;
  private final List<Limit> limits = new ArrayList<>();
  private final int floors;

  OutputClamp(
      Graph graph,
      int output,
      OutputMaps maps,
      List<SampledRegion> regions,
      double slack,
      Budget budget) {
    this.maps = maps;
    List<Affine> plain =
        Stream.concat(written(graph, output).stream(), maps.members().stream().map(Row::toAffine))
            .filter(OutputMaps::isPlain)
            .distinct()
            .toList();
    addLimits(plain, false, regions, slack, budget);
    this.floors = limits.size();
    addLimits(plain, true, regions, slack, budget);
  }

  /** Adds the tightest constant that bounds the output on one side, and every input that does. */
  private void addLimits(
      List<Affine> plain, boolean upper, List<SampledRegion> regions, double slack, Budget budget) {
    Comparator<Affine> rising = Comparator.comparing(Affine::constant);
    for (Affine level :
        plain.stream()
            .filter(Affine::isConstant)
            .sorted(upper ? rising : rising.reversed())
            .toList()) {
      if (addIfLimit(level, upper, regions, slack, budget)) {
        break;
      }
    }
    for (Affine form : plain) {
      if (!form.isConstant()) {
        addIfLimit(form, upper, regions, slack, budget);
      }
    }
  }

  private boolean addIfLimit(
      Affine form, boolean upper, List<SampledRegion> regions, double slack, Budget budget) {
    Row row = regions.get(0).cell().rowOf(form);
    IntFunction<Row> lower = i -> upper ? maps.map(i) : row;
    IntFunction<Row> higher = i -> upper ? row : maps.map(i);
    budget.check();
    if (IntStream.range(0, regions.size())
        .anyMatch(i -> regions.get(i).samples().passes(lower.apply(i), higher.apply(i), slack))) {
      return false;
    }
    Farkas[] certificates = new Farkas[regions.size()];
    boolean holds =
        budget.all(
            "building the search",
            regions.size(),
            i -> {
              FarkasProver.CertifiedBound bound =
                  new FarkasProver(regions.get(i).cell())
                      .bound(lower.apply(i), higher.apply(i), slack);
              certificates[i] = bound.certificate();
              return bound.value() <= slack;
            });
    return holds && limits.add(new Limit(maps.add(row), List.of(certificates)));
  }

  int floors() {
    return floors;
  }

  /** The number of floors and ceilings. */
  int size() {
    return limits.size();
  }

  /** Their numbers among the members of the output's maps. */
  IntStream members() {
    return limits.stream().mapToInt(Limit::member);
  }

  boolean has(int member) {
    for (Limit limit : limits) {
      if (limit.member == member) {
        return true;
      }
    }
    return false;
  }

  /** Why a floor or ceiling, by its place here, bounds the output on a region. */
  Farkas certificate(int place, int region) {
    return limits.get(place).certificates.get(region);
  }

  ValueTree.Clamp clamp() {
    List<Affine> forms = members().mapToObj(member -> maps.member(member).toAffine()).toList();
    return new ValueTree.Clamp(forms.subList(0, floors), forms.subList(floors, forms.size()));
  }

  /** The operands of the maxes and mins that an output ends in, and the extremes of its tables. */
  private static Set<Affine> written(Graph graph, int output) {
    Set<Affine> found = new LinkedHashSet<>();
    Set<Integer> opened = new HashSet<>();
    Deque<Affine> open = new ArrayDeque<>(List.of(graph.outputs().get(output)));
    while (!open.isEmpty()) {
      Affine form = open.pop();
      if (form.size() != 1 || form.variable(0) < graph.inputs()) {
        found.add(form);
      } else if (opened.add(form.variable(0))) {
        limitsOf(graph.node(form.variable(0)))
            .forEach(limit -> open.add(form.substitute(signal -> limit)));
      }
    }
    return found;
  }

  private static Stream<Affine> limitsOf(Node node) {
    if (node instanceof Extremum extremum) {
      return extremum.operands().stream();
    }
    List<BigFraction> values = List.of();
    if (node instanceof Curve curve) {
      values = curve.line().ys();
    } else if (node instanceof Grid grid) {
      values =
          List.of(
              grid.table().range().low().orElseThrow(), grid.table().range().high().orElseThrow());
    }
    return Stream.of(
            values.stream().min(Comparator.naturalOrder()),
            values.stream().max(Comparator.naturalOrder()))
        .flatMap(value -> value.map(Affine::of).stream());
  }
}
