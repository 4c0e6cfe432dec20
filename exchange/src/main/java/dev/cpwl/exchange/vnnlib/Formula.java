package dev.cpwl.exchange.vnnlib;

import dev.cpwl.exchange.script.WeightedSum;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Linear comparisons joined by {@code and} and {@code or}. */
sealed interface Formula {
  /** Whether every variable that it reads is among the first few. */
  boolean readsOnly(int variables);

  /** The formula in the .cpwl language, given each variable's expression. */
  String text(List<String> names, String indent);

  /** The formulas whose conjunction it is. */
  default List<Formula> conjuncts() {
    return List.of(this);
  }

  /** {@code a <= b < c}, with one relation fewer than sides. */
  record Chain(List<WeightedSum> sides, List<String> relations) implements Formula {
    @Override
    public boolean readsOnly(int variables) {
      return sides.stream().allMatch(side -> side.weights().tailMap(variables).isEmpty());
    }

    @Override
    public String text(List<String> names, String indent) {
      StringBuilder text = new StringBuilder(sides.get(0).text(names));
      for (int link = 0; link < relations.size(); link++) {
        text.append(' ').append(relations.get(link)).append(' ');
        text.append(sides.get(link + 1).text(names));
      }
      return text.toString();
    }

    /** Whether it is a constant lower bound on a value, and the next an upper bound on the same. */
    private boolean leadsTo(Chain next) {
      return relations.size() == 1
          && next.relations.size() == 1
          && !sides.get(1).weights().isEmpty()
          && sides.get(1).equals(next.sides.get(0))
          && sides.get(0).weights().isEmpty()
          && next.sides.get(1).weights().isEmpty();
    }

    private Chain then(Chain next) {
      return new Chain(
          List.of(sides.get(0), sides.get(1), next.sides.get(1)),
          List.of(relations.get(0), next.relations.get(0)));
    }
  }

  /** The {@code and} of its parts if {@code all}, otherwise their {@code or}. */
  record Junction(boolean all, List<Formula> parts) implements Formula {
    @Override
    public boolean readsOnly(int variables) {
      return parts.stream().allMatch(part -> part.readsOnly(variables));
    }

    @Override
    public String text(List<String> names, String indent) {
      return parts.isEmpty()
          ? (all ? "0 <= 1" : "1 <= 0")
          : parts.stream()
              .map(
                  part ->
                      part instanceof Junction
                          ? "(" + part.text(names, indent + "  ") + ")"
                          : part.text(names, indent))
              .collect(Collectors.joining("\n" + indent + (all ? "and " : "or ")));
    }

    @Override
    public List<Formula> conjuncts() {
      return all ? parts : List.of(this);
    }
  }

  /** A conjunction, in which the two bounds on a value are one chain if they are neighbours. */
  static Formula allOf(Stream<Formula> conjuncts) {
    List<Formula> parts = new ArrayList<>();
    for (Formula part : conjuncts.flatMap(formula -> formula.conjuncts().stream()).toList()) {
      int last = parts.size() - 1;
      if (last >= 0
          && parts.get(last) instanceof Chain earlier
          && part instanceof Chain later
          && (earlier.leadsTo(later) || later.leadsTo(earlier))) {
        parts.set(last, earlier.leadsTo(later) ? earlier.then(later) : later.then(earlier));
      } else {
        parts.add(part);
      }
    }
    return parts.size() == 1 ? parts.get(0) : new Junction(true, parts);
  }

  static Formula anyOf(List<Formula> parts) {
    return parts.size() == 1 ? parts.get(0) : new Junction(false, parts);
  }
}
