package dev.cpwl.check.polyhedra;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Circuit;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Lattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Box the distance between a law and a nest of maxes and mins of affine forms, on a cell. A max is
 * below the law if all its operands are, and a min if one is, or if its forms cannot all be above
 * the law at once. The other side is the mirror image.
 */
public final class LatticeBound {
  /** Another operand is not tried for the sake of a bound below this share of the limit. */
  private static final double PLENTY = 0x1p-10;

  /** A form of the inputs, or else a max or min of earlier nodes, forms first. */
  private record Node(Optional<Row> form, boolean max, List<Integer> operands) {}

  private final Row[] forms;
  private final boolean[] maxes;
  private final int[][] operands;

  /** The form that all nodes equal, if there is only one. */
  private final Optional<Row> soleForm;

  private LatticeBound(List<Node> nodes) {
    forms = new Row[nodes.size()];
    maxes = new boolean[nodes.size()];
    operands = new int[nodes.size()][];
    for (int i = 0; i < nodes.size(); i++) {
      int node = i;
      nodes.get(i).form.ifPresent(form -> forms[node] = form);
      maxes[i] = nodes.get(i).max;
      operands[i] = nodes.get(i).operands.stream().mapToInt(operand -> operand).toArray();
    }
    boolean sole = nodes.stream().skip(1).noneMatch(node -> node.operands.isEmpty());
    soleForm = nodes.get(0).form.filter(form -> sole);
  }

  /** The bound for a max of mins, given the way to turn a member into a form. */
  public static LatticeBound of(Lattice lattice, Function<Affine, Row> forms) {
    List<Node> nodes = new ArrayList<>();
    Map<Affine, Integer> numbers = new HashMap<>();
    List<Integer> terms = new ArrayList<>();
    for (List<Affine> term : lattice.terms()) {
      for (Affine member : term) {
        if (numbers.putIfAbsent(member, nodes.size()) == null) {
          nodes.add(new Node(Optional.of(forms.apply(member)), false, List.of()));
        }
      }
      terms.add(nodes.size());
      nodes.add(new Node(Optional.empty(), false, term.stream().map(numbers::get).toList()));
    }
    nodes.add(new Node(Optional.empty(), true, terms));
    return new LatticeBound(nodes);
  }

  /** The bound for a circuit of one output, if each operand is one gate or reads no gate. */
  public static Optional<LatticeBound> of(Circuit circuit) {
    List<Node> nodes = new ArrayList<>();
    Map<Affine, Integer> numbers = new HashMap<>();
    for (int gate = 0; gate <= circuit.gates().size(); gate++) {
      boolean last = gate == circuit.gates().size();
      if (!last && !(circuit.gates().get(gate) instanceof Extremum)) {
        return Optional.empty();
      }
      List<Integer> own = new ArrayList<>();
      List<Integer> nested = new ArrayList<>();
      for (Affine operand : last ? circuit.outputs() : circuit.gates().get(gate).operands()) {
        boolean plain =
            operand.isConstant() || operand.variable(operand.size() - 1) < circuit.inputs();
        if (plain && numbers.putIfAbsent(operand, nodes.size()) == null) {
          nodes.add(new Node(Optional.of(Row.of(operand, circuit.inputs())), false, List.of()));
        }
        if (!numbers.containsKey(operand)) {
          return Optional.empty();
        }
        (plain ? own : nested).add(numbers.get(operand));
      }
      own.addAll(nested);
      numbers.put(Affine.ofVariable(circuit.inputs() + gate), nodes.size());
      boolean max = last || ((Extremum) circuit.gates().get(gate)).kind() == Extremum.Kind.MAX;
      nodes.add(new Node(Optional.empty(), max, own));
    }
    return Optional.of(new LatticeBound(nodes)).filter(bound -> circuit.outputs().size() == 1);
  }

  /** A bound from 0 to the limit on the distance from a law, or else infinity. */
  public double distance(AdvisedCell cell, Row law, double limit) {
    if (soleForm.filter(law::repeats).isPresent()) {
      return 0;
    }
    double worst = 0;
    for (int side = 0; side < 2 && worst <= limit; side++) {
      double bound = Double.POSITIVE_INFINITY;
      if (limit > 0 && cell.box().isBounded()) {
        bound = new Side(cell, law, side == 0, limit, true).excess(forms.length - 1);
      }
      if (bound > limit) {
        bound = new Side(cell, law, side == 0, limit, false).excess(forms.length - 1);
      }
      worst = Math.max(worst, bound);
    }
    return worst;
  }

  /** How far each node rises above the law, or sinks below it. A rough side keeps to doubles. */
  private final class Side {
    private final AdvisedCell cell;
    private final Row law;
    private final boolean above;
    private final double limit;
    private final boolean rough;

    /** Per node, 0 until it is known, and then 1 more than the place of its bound in the list. */
    private final int[] places = new int[forms.length];

    private final List<Double> bounds = new ArrayList<>();

    /** Per node: 0 if not yet seen, 1 if it seems to pass the limit at the centre, and else -1. */
    private final byte[] guesses = new byte[forms.length];

    /** The centre and, on a rough side, the points where a form has passed the limit. */
    private final List<double[]> points = new ArrayList<>();

    private final Optional<Box> inner;

    Side(AdvisedCell cell, Row law, boolean above, double limit, boolean rough) {
      this.cell = cell;
      this.law = law;
      this.above = above;
      this.limit = limit;
      this.rough = rough;
      points.add(cell.estimateCentre());
      this.inner = rough ? Optional.empty() : Box.inside(points.get(0), cell.walls(), cell.zero());
    }

    double excess(int node) {
      if (places[node] == 0) {
        double bound;
        if (forms[node] != null) {
          bound = above ? ceiling(forms[node], law) : ceiling(law, forms[node]);
        } else {
          bound = maxes[node] == above ? all(node) : any(node);
        }
        bounds.add(Math.max(0, bound));
        places[node] = bounds.size();
      }
      return bounds.get(places[node] - 1);
    }

    private double ceiling(Row a, Row b) {
      double bound = rough ? cell.roughCeiling(a, b, limit * PLENTY) : cell.ceiling(a, b, limit);
      if (rough && bound > limit) {
        points.add(cell.estimatePoint());
      }
      return bound <= limit ? bound : Double.POSITIVE_INFINITY;
    }

    private double all(int node) {
      double worst = 0;
      for (int i = 0; i < operands[node].length && worst <= limit; i++) {
        worst = Math.max(worst, excess(operands[node][i]));
      }
      return worst;
    }

    /** The order only saves time: what is known, then what looks best, then the rest. */
    private double any(int node) {
      int[] all = operands[node];
      double least = Double.POSITIVE_INFINITY;
      int best = -1;
      for (int i = 0; i < all.length && least > limit * PLENTY; i++) {
        least = places[all[i]] == 0 ? least : Math.min(least, excess(all[i]));
      }
      if (least > limit * PLENTY) {
        double lowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < all.length && forms[all[i]] != null; i++) {
          double rise = places[all[i]] == 0 ? rise(all[i]) : Double.NaN;
          best = rise < lowest ? all[i] : best;
          lowest = rise < lowest ? rise : lowest;
        }
        least = best < 0 || looksOver(best) ? least : Math.min(least, excess(best));
      }
      for (int i = 0; i < all.length && least > limit * PLENTY; i++) {
        least = looksOver(all[i]) ? least : Math.min(least, excess(all[i]));
      }
      return least <= limit || forms[all[all.length - 1]] == null ? least : together(all);
    }

    private double together(int[] members) {
      List<Row> shortfalls =
          Arrays.stream(members)
              .mapToObj(i -> above ? law.minus(forms[i]) : forms[i].minus(law))
              .toList();
      for (double bound : new double[] {rough ? limit * PLENTY : 0, limit / 2, limit}) {
        AdvisedCell over =
            cell.cut(shortfalls.stream().map(form -> new HalfSpace(form, -bound, true)).toList());
        if (rough ? over.isPlainlyEmpty() : over.isEmpty()) {
          return bound;
        }
        if (limit == 0) {
          break;
        }
      }
      return Double.POSITIVE_INFINITY;
    }

    private double rise(int node) {
      double most = Double.NEGATIVE_INFINITY;
      for (double[] point : points) {
        double rise = forms[node].estimateAt(point) - law.estimateAt(point);
        most = Math.max(most, above ? rise : -rise);
      }
      return most;
    }

    private boolean looksOver(int node) {
      if (guesses[node] == 0) {
        boolean over;
        if (forms[node] != null) {
          over = rise(node) > limit && (rough || isOverAtCentre(forms[node]));
        } else {
          boolean needsAll = maxes[node] == above;
          over = !needsAll;
          for (int i = 0; i < operands[node].length && over != needsAll; i++) {
            over = looksOver(operands[node][i]);
          }
        }
        guesses[node] = (byte) (over ? 1 : -1);
      }
      return guesses[node] > 0;
    }

    private boolean isOverAtCentre(Row form) {
      return inner.isPresent()
          && -(above ? inner.get().ceiling(law, form) : inner.get().ceiling(form, law)) > limit;
    }
  }
}
