package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Tracking;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The C export of MPT, whose matrices are stored row by row. MPT3 calls the inequalities {@code
 * MPT_A} and {@code MPT_B}; MPT2 and the first MPT3 call them {@code MPT_H} and {@code MPT_K}.
 */
final class MptExport {
  private static final Pattern COUNTS = Pattern.compile("(\\w*)MPT_NC(\\w*)");

  private final CFile file;

  /** Users may add a prefix and a suffix to every name, to keep two controllers apart. */
  private final String prefix;

  private final String suffix;

  MptExport(CFile file) {
    this.file = file;
    List<Matcher> found =
        file.arrayNames().stream().map(COUNTS::matcher).filter(Matcher::matches).toList();
    file.requireOneController(found.stream().map(Matcher::group).toList());
    this.prefix = found.isEmpty() ? "" : found.get(0).group(1);
    this.suffix = found.isEmpty() ? "" : found.get(0).group(2);
  }

  Imported read(Request request) {
    if (has("ST")) {
      throw file.file()
          .malformed(
              "this is MPT's export of a search tree, which does not hold the regions",
              "export the regions, before binaryTree: ctrl.optimizer.toC('primal', 'law')");
    }
    boolean old = has("K");
    if (!old && has("H") && has("A")) {
      throw file.file()
          .malformed(
              "the function is piecewise quadratic, not linear: it has MPT_H",
              "export the law and not the cost: ctrl.optimizer.toC('primal', 'law')");
    }
    if ((has("HTB") || has("FTB") || has("GTB")) && !request.firstMatch()) {
      throw LowestCost.refusal(
          file.file(), "MPT_FTB and MPT_GTB, the tie-break that exportToC always adds");
    }
    StackedArrays arrays =
        new StackedArrays(
            file,
            new StackedArrays.Names(
                name(old ? "H" : "A"), name(old ? "K" : "B"), name("NC"), name("F"), name("G")));
    file.requireMacro(name("NR"), arrays.regions());
    file.requireMacro(name(file.hasMacro(name("DOMAIN")) ? "DOMAIN" : "NX"), arrays.inputs());
    file.requireMacro(name(file.hasMacro(name("RANGE")) ? "RANGE" : "NU"), arrays.outputs());
    return arrays.write(request, false, tracking(arrays));
  }

  /** MPT_TRACKING is 1 for a controller that gives the change, and 2 for one that does not. */
  private Tracking tracking(StackedArrays arrays) {
    int mode = file.size(name("TRACKING"));
    return Tracking.of(
        mode == 1 || file.size(name("DUMODE")) > 0,
        arrays.inputs(),
        file.size(name("NXT")),
        arrays.outputs(),
        mode > 0 ? file.size(name("NREF")) : 0);
  }

  private boolean has(String array) {
    return file.arrayNames().contains(name(array));
  }

  private String name(String stem) {
    return prefix + "MPT_" + stem + suffix;
  }
}
