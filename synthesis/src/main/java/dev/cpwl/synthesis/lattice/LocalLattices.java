package dev.cpwl.synthesis.lattice;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Lattice;
import dev.cpwl.synthesis.geometry.Row;
import dev.cpwl.synthesis.work.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lattices for one output on a few parts of its pieces, as at the leaf of a search tree. The
 * members are those parts' own components and, where they do not suffice, some from the whole
 * lattice. Each is shown above or below on the part itself, so the result is proved there as it is
 * built.
 */
public final class LocalLattices {
  private final Lattices lattices;
  private final int output;
  private final Target target;
  private final Components components;
  private final Budget budget;
  private final Map<Affine, Row> rows = new ConcurrentHashMap<>();
  private final Map<Integer, List<Affine>> reachingTerms = new ConcurrentHashMap<>();

  public LocalLattices(Lattices lattices, int output, Budget budget) {
    this.lattices = lattices;
    this.output = output;
    this.target = Target.of(lattices.partition(), output);
    this.components = lattices.components(output);
    this.budget = budget;
  }

  /** A lattice within the slack of the output on all the parts; any one, if there is no part. */
  public Lattice on(List<Patch> patches) {
    Map<Integer, List<Integer>> groups =
        IntStream.range(0, patches.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> components.ofPiece().get(patches.get(i).piece()),
                    TreeMap::new,
                    Collectors.toList()));
    if (groups.size() <= 1) {
      return new Lattice(
          List.of(List.of(components.forms().get(groups.keySet().stream().findFirst().orElse(0)))));
    }
    List<Member> members =
        groups.keySet().stream().map(j -> member(components.forms().get(j), patches)).toList();
    Cover cover =
        new Cover(
            patches.size(),
            members,
            (i, m) ->
                Optional.of(
                    member(separator(patches.get(i).piece(), patches.get(m).piece()), patches)),
            budget);
    List<List<Integer>> parts = List.copyOf(groups.values());
    return new Lattice(
        cover.withoutSpareTerms(
            IntStream.range(0, members.size())
                .boxed()
                .flatMap(j -> cover.termsFor(members.get(j), parts.get(j)).stream())
                .toList()));
  }

  private Member member(Affine form, List<Patch> patches) {
    Row row = rowOf(form);
    return Member.of(
        form,
        patches.size(),
        i -> isAtMost(patches.get(i), target.row(patches.get(i).piece()), row),
        i -> isAtMost(patches.get(i), row, target.row(patches.get(i).piece())));
  }

  private boolean isAtMost(Patch patch, Row a, Row b) {
    return target.shape(patch.piece()).isAtMost(a, b, target.slack())
        || patch.isAtMost(a, b, target.slack());
  }

  /** A valid term that reaches one piece has a member that is below the other. */
  private Affine separator(int above, int below) {
    List<List<Affine>> terms = lattices.pruner(output, budget).solve(budget).lattice().terms();
    List<Affine> term =
        reachingTerms.computeIfAbsent(
            above,
            piece -> {
              Affine own = components.forms().get(components.ofPiece().get(piece));
              return Stream.concat(
                      terms.stream().filter(likely -> likely.get(0).equals(own)), terms.stream())
                  .filter(
                      any -> any.stream().allMatch(member -> target.isAbove(rowOf(member), piece)))
                  .findFirst()
                  .orElseThrow();
            });
    return term.stream()
        .filter(member -> target.isBelow(rowOf(member), below))
        .findFirst()
        .orElseThrow();
  }

  private Row rowOf(Affine form) {
    return rows.computeIfAbsent(form, key -> Row.of(key, target.dimension()));
  }
}
