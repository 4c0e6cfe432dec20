package dev.cpwl.parser.lowering;

import dev.cpwl.model.Code;
import dev.cpwl.model.Diagnostic;
import dev.cpwl.model.ir.Span;
import dev.cpwl.parser.input.Words;
import dev.cpwl.parser.syntax.Declaration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Sorts declarations so that each follows those it uses, by a depth-first search with its own
 * stack, since a chain of constants may be of any length. Those on a cycle are reported and left
 * out.
 */
final class DependencyOrder {
  private static final int SHOWN_STEPS = 8;

  private final FileScope file;
  private final List<Visit> path = new ArrayList<>();
  private final Map<String, Integer> onPath = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final List<Declaration> order = new ArrayList<>();

  private DependencyOrder(FileScope file) {
    this.file = file;
  }

  static List<Declaration> of(FileScope file) {
    DependencyOrder search = new DependencyOrder(file);
    file.declarations().values().forEach(search::from);
    return search.order;
  }

  private void from(Declaration root) {
    enter(root);
    while (!path.isEmpty()) {
      Visit visit = path.get(path.size() - 1);
      if (visit.followed < visit.declaration.uses().size()) {
        follow(visit.declaration.uses().get(visit.followed++).id());
      } else {
        path.remove(path.size() - 1);
        onPath.remove(visit.declaration.name().id());
        if (!file.isBroken(visit.declaration)) {
          order.add(visit.declaration);
        }
      }
    }
  }

  private void follow(String name) {
    Integer start = onPath.get(name);
    Declaration used = file.declarations().get(name);
    if (start != null) {
      report(path.subList(start, path.size()));
    } else if (used != null) {
      enter(used);
    }
  }

  private void enter(Declaration declaration) {
    if (seen.add(declaration.name().id())) {
      onPath.put(declaration.name().id(), path.size());
      path.add(new Visit(declaration));
    }
  }

  private void report(List<Visit> cycle) {
    Visit first = cycle.get(0);
    if (file.isBroken(first.declaration)) {
      return;
    }
    StringBuilder chain = new StringBuilder(Words.shorten(first.declaration.name().id()));
    for (int step = 1; step <= cycle.size(); step++) {
      Declaration next = cycle.get(step % cycle.size()).declaration;
      file.checked(next, false);
      if (step <= SHOWN_STEPS || step == cycle.size()) {
        chain.append(step == cycle.size() && step > SHOWN_STEPS + 1 ? " ..." : "");
        chain.append(next instanceof Declaration.Function ? " calls " : " uses ");
        chain.append(Words.shorten(next.name().id()));
      }
    }
    Span use = first.declaration.uses().get(first.followed - 1).span();
    file.report(
        Diagnostic.error(Code.CYCLE, use, "a declaration depends on itself: " + chain)
            .withRemedy("there is no recursion: write the steps out, or rename one of them"));
  }

  /** A declaration on the path, and how many of its uses have been followed. */
  private static final class Visit {
    final Declaration declaration;
    int followed;

    Visit(Declaration declaration) {
      this.declaration = declaration;
    }
  }
}
