package dev.cpwl.benchmarks.synthesis;

import dev.cpwl.model.Affine;
import dev.cpwl.model.ir.Region;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Variable;

/**
 * Step 2 of Algorithm 1 done the plain way, on one thread: for each piece and each distinct
 * component of each output, one {@link ExpressionsBasedModel} that minimises the component less the
 * piece's own affine map over the piece. Nothing is confirmed or proved, and listing the pieces is
 * free.
 *
 * @param programs how many linear programs that takes
 * @param seconds how long they take, going by a random sample
 */
record Baseline(long programs, double seconds) {
  private static final long WARM_UP_NANOS = 500_000_000L;
  private static final long SAMPLE_NANOS = 1_000_000_000L;

  /** A linear program in doubles; each row is its weights and then its constant. */
  private record Task(List<List<Double>> halfSpaces, List<Double> objective) {}

  static Baseline of(List<Region> regions, int inputs) {
    record Component(int output, Affine map) {}
    List<Component> components =
        IntStream.range(0, regions.get(0).maps().size())
            .boxed()
            .flatMap(
                output ->
                    regions.stream()
                        .map(region -> new Component(output, region.maps().get(output))))
            .distinct()
            .toList();
    Random random = new Random(1);
    Supplier<Task> draw =
        () -> {
          Region piece = regions.get(random.nextInt(regions.size()));
          Component component = components.get(random.nextInt(components.size()));
          return new Task(
              piece.halfSpaces().stream().map(halfSpace -> doubles(halfSpace, inputs)).toList(),
              doubles(component.map.minus(piece.maps().get(component.output)), inputs));
        };
    meanSeconds(draw, WARM_UP_NANOS);
    long programs = (long) regions.size() * components.size();
    return new Baseline(programs, programs * meanSeconds(draw, SAMPLE_NANOS));
  }

  private static double meanSeconds(Supplier<Task> draw, long nanos) {
    long spent = 0;
    long solved = 0;
    for (; spent < nanos; solved++) {
      Task task = draw.get();
      long start = System.nanoTime();
      solve(task);
      spent += System.nanoTime() - start;
    }
    return spent / 1e9 / solved;
  }

  private static void solve(Task task) {
    int inputs = task.objective.size() - 1;
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    List<Variable> x =
        IntStream.range(0, inputs)
            .mapToObj(i -> model.addVariable().weight(task.objective.get(i)))
            .toList();
    for (List<Double> halfSpace : task.halfSpaces) {
      Expression row = model.addExpression().upper(-halfSpace.get(inputs));
      IntStream.range(0, inputs).forEach(i -> row.set(x.get(i), halfSpace.get(i)));
    }
    Objects.requireNonNull(model.minimise());
  }

  private static List<Double> doubles(Affine form, int inputs) {
    return IntStream.rangeClosed(0, inputs)
        .mapToObj(i -> (i < inputs ? form.weightOf(i) : form.constant()).doubleValue())
        .toList();
  }
}
