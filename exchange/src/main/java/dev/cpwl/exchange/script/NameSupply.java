package dev.cpwl.exchange.script;

import dev.cpwl.model.ir.Signature;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hands out distinct .cpwl names, as near as can be to the text that a file asks for. */
public final class NameSupply {
  private static final int MAX_LENGTH = 100;
  private static final Pattern INPUT = Pattern.compile("([^\\[\\]]+)(?:\\[(\\d{1,9})])?");

  private static final String RESERVED =
      "package const function private domain tolerance let return piecewise otherwise undefined and or not";

  private final Set<String> taken;
  private final Map<String, Integer> copies = new HashMap<>();

  /** Avoids the reserved words, and the built-in functions that imported source calls. */
  NameSupply() {
    this(RESERVED + " relu max min clamp abs cracks");
  }

  private NameSupply(String words) {
    taken = new HashSet<>(List.of(words.split(" ", -1)));
  }

  /** Names for the elements of a vector. They hide nothing, so they avoid only reserved words. */
  static List<String> labels(List<String> wanted) {
    return wanted.stream().map(new NameSupply(RESERVED)::fresh).toList();
  }

  /** Takes a name as it is. */
  void reserve(String name) {
    taken.add(name);
  }

  String fresh(String wanted) {
    String name =
        Normalizer.normalize(wanted, Normalizer.Form.NFKC)
            .replaceAll("[^\\p{L}\\p{M}0-9_]+", "_")
            .replaceAll("^_+", "");
    if (name.codePointCount(0, name.length()) > MAX_LENGTH) {
      name = name.substring(0, name.offsetByCodePoints(0, MAX_LENGTH));
    }
    if (name.isEmpty() || !Character.isLetter(name.codePointAt(0))) {
      name = "f" + name;
    }
    String distinct = name;
    while (!taken.add(distinct)) {
      distinct = name + "_" + (1 + copies.merge(name, 1, Integer::sum));
    }
    return distinct;
  }

  /**
   * The parameters that spread into some input names, as {@code a, v[2]} does into {@code a, v[0],
   * v[1]}; or one called x, if there is not a name per input.
   */
  public static List<Signature.Parameter> parameters(List<String> names, int inputs) {
    if (names.size() != inputs) {
      return List.of(new Signature.Parameter("x", inputs, inputs > 1));
    }
    List<Signature.Parameter> parameters = new ArrayList<>();
    for (String name : names) {
      int last = parameters.size() - 1;
      Signature.Parameter open = last < 0 ? null : parameters.get(last);
      Matcher parts = INPUT.matcher(name);
      if (open != null && open.vector() && name.equals(open.name() + "[" + open.size() + "]")) {
        parameters.set(last, new Signature.Parameter(open.name(), open.size() + 1, true));
      } else if (parts.matches() && "0".equals(parts.group(2))) {
        parameters.add(new Signature.Parameter(parts.group(1), 1, true));
      } else {
        parameters.add(new Signature.Parameter(name, 1, false));
      }
    }
    return parameters;
  }
}
