package dev.cpwl.synthesis.tree;

import dev.cpwl.check.polyhedra.Box;
import dev.cpwl.check.polyhedra.Row;
import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The laws of one output on some sites, and the distinct <em>members</em> that stand for them.
 * Under a tolerance, one member stands for laws that differ only by a solver's noise.
 */
final class SiteLaws {
  /** Differences below this share of the largest value, and of the tolerance, are noise. */
  private static final double NOISE = 0x1p-32;

  private static final double SHARE_OF_TOLERANCE = 1.0 / 16;

  /** A law that is constant but for noise gives way to a constant with this many digits. */
  private static final int DIGITS = 12;

  private final List<Row> laws;
  private final int[] ofSite;
  private final List<Affine> members = new ArrayList<>();
  private final List<Row> forms = new ArrayList<>();
  private final Map<Affine, Integer> numbers = new HashMap<>();

  SiteLaws(List<Affine> given, List<Site> sites, double tolerance, Budget budget) {
    this.laws =
        budget.map(
            "building the search", given.size(), i -> sites.get(i).cell().formOf(given.get(i)));
    this.ofSite = new int[sites.size()];
    double[] steps = steps(sites, tolerance);
    Map<List<Double>, Integer> byRounding = new HashMap<>();
    for (Site site : sites) {
      budget.check();
      Affine law = given.get(site.index());
      int member = -1;
      if (tolerance > 0) {
        List<Double> rounded =
            IntStream.range(0, steps.length)
                .mapToObj(i -> Math.rint(law(site).image(i) / steps[i]) + 0.0)
                .toList();
        member = byRounding.computeIfAbsent(rounded, key -> add(cleaned(law, key), site));
      }
      boolean near = member >= 0 && isNear(forms.get(member), site, tolerance * SHARE_OF_TOLERANCE);
      ofSite[site.index()] = near ? member : add(law, law(site));
    }
  }

  /** For each weight and the constant, the step in which it is rounded. */
  private double[] steps(List<Site> sites, double tolerance) {
    int inputs = laws.get(0).dimension();
    double[] reach = new double[inputs + 1];
    reach[inputs] = 1;
    double largest = 0;
    for (Site site : sites) {
      for (int k = 0; k < site.cloud().size(); k++) {
        double[] point = site.cloud().point(k);
        largest = Math.max(largest, Math.abs(law(site).estimateAt(point)));
        for (int i = 0; i < inputs; i++) {
          reach[i] = Math.max(reach[i], Math.abs(point[i]));
        }
      }
    }
    double step = Math.min(tolerance * SHARE_OF_TOLERANCE, NOISE * largest) / (inputs + 1);
    // A power of two keeps round numbers such as 1 in the middle of their step.
    return Arrays.stream(reach).map(x -> Math.scalb(1.0, Math.getExponent(step / x))).toArray();
  }

  private static Affine cleaned(Affine law, List<Double> rounded) {
    if (law.isConstant() || law.variables().anyMatch(i -> rounded.get(i) != 0)) {
      return law;
    }
    return rounded.get(rounded.size() - 1) == 0
        ? Affine.ZERO
        : Affine.of(Numbers.round(law.constant(), DIGITS, RoundingMode.HALF_EVEN));
  }

  private boolean isNear(Row member, Site site, double noise) {
    Box box = site.cell().box();
    return box.ceiling(member, law(site)) <= noise && box.ceiling(law(site), member) <= noise;
  }

  /** The number of a member, which is added if it is new. */
  int add(Affine member, Site any) {
    return numbers.containsKey(member)
        ? numbers.get(member)
        : add(member, any.cell().formOf(member));
  }

  private int add(Affine member, Row form) {
    int number = numbers.computeIfAbsent(member, key -> members.size());
    if (number == members.size()) {
      members.add(member);
      forms.add(form);
    }
    return number;
  }

  /** Whether a form is a constant or one input, which code gives with no rounding. */
  static boolean isPlain(Affine form) {
    return form.isConstant() || form.equals(Affine.ofVariable(form.variable(0)));
  }

  Row law(Site site) {
    return laws.get(site.index());
  }

  /** The number of the member that stands for a site's law. */
  int memberOf(Site site) {
    return ofSite[site.index()];
  }

  List<Affine> members() {
    return members;
  }

  Row form(int member) {
    return forms.get(member);
  }
}
