package dev.cpwl.codegen.plan;

import dev.cpwl.model.Affine;
import dev.cpwl.model.Budget;
import dev.cpwl.model.ir.Bound;
import dev.cpwl.model.ir.Extremum;
import dev.cpwl.model.ir.Interval;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.model.ir.PlaneTree;
import dev.cpwl.model.ir.Precision;
import dev.cpwl.model.ir.ValueTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A search for a leaf, which gives each output as a max of mins of a few affine maps.
 *
 * <p>A lattice is a run of {@link #members}, each the number of an affine map shifted left over two
 * flags. It is known by the place of its first member or, in a {@linkplain #isFlat flat} tree, by
 * the number of its one affine map. With one output that is the leaf's number too; with more, a
 * leaf's number is the place of its lattices in {@link #leaves}.
 */
public final class Tree {
  /** Beyond this many inputs a plane costs too much for a search to pay. */
  static final int MAX_INPUTS = 128;

  /**
   * With more inputs or outputs than this, the code loops over them, and each output's bounds
   * become part of its leaves' lattice forms.
   */
  public static final int MAX_WRITTEN = 16;

  public static final int ENDS_TERM = 1;
  public static final int ENDS_LATTICE = 2;
  public static final int FLAG_BITS = 2;

  private final ValueTree source;
  private final boolean flat;
  private final List<List<Bound>> bounds;
  private final List<List<Bound>> folded;
  private final Forms maps;
  private final Map<Lattice, Integer> lattices = new HashMap<>();
  private final List<Integer> members = new ArrayList<>();
  private final Map<List<Integer>, Integer> leafPlaces = new LinkedHashMap<>();
  private final List<BitSet> mapsOf;
  private final Search search;
  private int largestLattice;

  /** The bounds in {@code more} are applied to each output after the tree's own clamp. */
  Tree(ValueTree source, List<List<Bound>> more) {
    this.source = source;
    maps = new Forms(map -> Search.row(map, source.walk()));

    List<List<Bound>> all =
        IntStream.range(0, more.size())
            .mapToObj(output -> effective(Bound.of(source.clamps().get(output)), more.get(output)))
            .toList();
    List<List<Bound>> none = Collections.nCopies(all.size(), List.of());
    boolean written = Math.max(inputs(), all.size()) <= MAX_WRITTEN;
    bounds = written ? all : none;
    folded = written ? none : all;
    mapsOf = Stream.generate(BitSet::new).limit(all.size()).toList();
    flat = folded.equals(none) && hasOneMapALeaf(source);
    search = new Search(source.walk(), source.root(), this::leaf);
  }

  /**
   * Joins two sequences of bounds. Of equal bounds only the last is kept, since the earlier ones
   * change no result.
   */
  private List<Bound> effective(List<Bound> first, List<Bound> then) {
    Precision precision = source.walk().precision();
    List<Bound> all = Stream.concat(first.stream(), then.stream()).toList();
    return IntStream.range(0, all.size())
        .filter(i -> all.lastIndexOf(all.get(i)) == i)
        .mapToObj(all::get)
        .filter(bound -> !BoundRounding.isIdle(bound, -precision.max(), precision.max(), precision))
        .toList();
  }

  static boolean hasOneMapALeaf(ValueTree tree) {
    return tree.root().leaves().flatMap(List::stream).allMatch(lattice -> lattice.members() == 1);
  }

  private int leaf(List<Lattice> leaf) {
    Budget.UNLIMITED.check();
    List<Integer> places = new ArrayList<>();
    for (Lattice lattice : leaf) {
      for (Bound bound : folded.get(places.size())) {
        lattice = bound.around(lattice);
      }
      BitSet used = mapsOf.get(places.size());
      lattice.terms().forEach(term -> term.forEach(map -> used.set(maps.number(map))));
      places.add(
          flat
              ? maps.number(lattice.terms().get(0).get(0))
              : lattices.computeIfAbsent(lattice, this::append));
    }
    int next = leafPlaces.size() * places.size();
    return places.size() == 1 ? places.get(0) : leafPlaces.computeIfAbsent(places, key -> next);
  }

  private int append(Lattice lattice) {
    int first = members.size();
    for (List<Affine> term : lattice.terms()) {
      term.forEach(map -> members.add(maps.number(map) << FLAG_BITS));
      flagLast(ENDS_TERM);
    }
    flagLast(ENDS_LATTICE);
    largestLattice = Math.max(largestLattice, members.size() - first);
    return first;
  }

  private void flagLast(int flag) {
    members.set(members.size() - 1, members.get(members.size() - 1) | flag);
  }

  public int inputs() {
    return source.walk().inputs();
  }

  /** What planes and affine maps measure the inputs from. */
  public List<Double> origin() {
    return source.walk().origin();
  }

  public Search search() {
    return search;
  }

  /** Whether every lattice is one affine map. */
  public boolean isFlat() {
    return flat;
  }

  /** Each leaf's lattice for each output. */
  public int[] leaves() {
    return leafPlaces.keySet().stream().flatMap(List::stream).mapToInt(place -> place).toArray();
  }

  public int[] members() {
    return members.stream().mapToInt(member -> member).toArray();
  }

  /** The most members of one lattice. */
  public int largestLattice() {
    return largestLattice;
  }

  /** Each affine map's weights, then its constant. */
  public double[] maps() {
    return maps.flat();
  }

  /** The same with equal weights stored once, if that takes fewer bytes. */
  public Optional<Gains> gains() {
    return Optional.of(new Gains(maps(), inputs())).filter(gains -> saving(gains) > 0);
  }

  private long saving(Gains gains) {
    return gains.saving(source.walk().precision().bytes());
  }

  /** For each output, what follows its lattice. */
  public List<List<Bound>> bounds() {
    return bounds;
  }

  /** The bytes of the smallest layout, with indices of two bytes. */
  long bytes() {

    return search.bytes()
        + maps.size() * source.walk().precision().bytes()
        - gains().map(this::saving).orElse(0L)
        + 2L * (members.size() + (long) leafPlaces.size() * bounds.size());
  }

  /** The most arithmetic operations on the way to any outputs. */
  long operations() {
    long ends = Stream.concat(bounds.stream(), folded.stream()).mapToLong(List::size).sum();
    return inputs() + ends + (2L * inputs() + 2) * forms(source.root());
  }

  private long forms(PlaneTree<List<Lattice>> tree) {
    if (tree instanceof PlaneTree.Split<List<Lattice>> split) {
      return 1 + Math.max(forms(split.below()), forms(split.above()));
    }
    List<Lattice> leaf = ((PlaneTree.Leaf<List<Lattice>>) tree).value();
    return IntStream.range(0, leaf.size())
        .mapToLong(k -> leaf.get(k).members() * (1 + folded.get(k).size()) + folded.get(k).size())
        .sum();
  }

  /**
   * A bound on the rounding of each output's affine maps in a box, in whatever order it is added
   * up. A term is rounded n + 2 times at most, and one more unit covers the terms of second order.
   */
  List<Double> roundingBounds(List<Interval> box) {
    return IntStream.range(0, bounds.size())
        .mapToObj(output -> roundingBound(output, box))
        .toList();
  }

  private double roundingBound(int output, List<Interval> box) {
    Precision precision = source.walk().precision();
    double[] sizes = new double[inputs() + 1];
    Arrays.setAll(sizes, i -> i == inputs() ? 1 : size(box.get(i), origin().get(i)));
    double worst = 0;
    for (int number : mapsOf.get(output).stream().toArray()) {
      double[] map = maps.row(number);
      double terms = 0;
      for (int i = 0; i < map.length; i++) {
        terms += (Math.abs(map[i]) * precision.unit() + precision.error(0)) * sizes[i];
      }
      worst = Math.max(worst, terms + precision.error(0) * map.length);
    }
    // A bound that takes effect is rounded too. If it moves the value towards 0, its limit is
    // smaller than the value, and its rounding is counted already.
    double cut =
        bounds.get(output).stream()
            .filter(
                bound ->
                    bound.limit().constant().signum()
                        == (bound.kind() == Extremum.Kind.MAX ? 1 : -1))
            .mapToDouble(bound -> precision.error(bound.limit().constant().doubleValue()))
            .reduce(worst, Math::max);
    boolean overflows = worst / precision.unit() > precision.max() / 2;
    return overflows ? Double.POSITIVE_INFINITY : (inputs() + 3) * worst + cut;
  }

  private static double size(Interval range, double origin) {
    return Math.max(origin - range.lowAsDouble(), range.highAsDouble() - origin);
  }
}
