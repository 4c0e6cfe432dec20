package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Curve;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Graph;
import dev.cpwl.model.ir.Grid;
import dev.cpwl.model.ir.Node;
import dev.cpwl.model.ir.ValueTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Finds the constants and inputs that an output never passes: the bounds of a final clamp or table,
 * and the levels at which a controller saturates. Leaves need not repeat them.
 */
final class Clamps {
  private Clamps() {}

  static ValueTree.Clamp of(
      Graph graph, int output, SiteLaws laws, List<Site> sites, double slack, Budget budget) {
    List<Affine> plain =
        Stream.concat(written(graph, output).stream(), laws.members().stream())
            .filter(SiteLaws::isPlain)
            .distinct()
            .toList();
    List<List<Affine>> bounds = new ArrayList<>();
    for (boolean upper : new boolean[] {false, true}) {
      Comparator<Affine> rising = Comparator.comparing(Affine::constant);
      Stream<Affine> tightest =
          plain.stream()
              .filter(Affine::isConstant)
              .sorted(upper ? rising : rising.reversed())
              .filter(level -> bounds(level, upper, laws, sites, slack, budget))
              .limit(1);
      Stream<Affine> inputs =
          plain.stream()
              .filter(
                  form -> !form.isConstant() && bounds(form, upper, laws, sites, slack, budget));
      bounds.add(Stream.concat(tightest, inputs).toList());
    }
    return new ValueTree.Clamp(bounds.get(0), bounds.get(1));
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

  private static boolean bounds(
      Affine bound, boolean upper, SiteLaws laws, List<Site> sites, double slack, Budget budget) {
    Row form = sites.get(0).cell().formOf(bound);
    for (boolean sure : new boolean[] {false, true}) {
      for (Site site : sites) {
        budget.check();
        Row lower = upper ? laws.law(site) : form;
        Row higher = upper ? form : laws.law(site);
        if (sure
            ? site.cell().cut(List.of()).ceiling(lower, higher, slack) > slack
            : site.cloud().passes(lower, higher, slack)) {
          return false;
        }
      }
    }
    return true;
  }
}
