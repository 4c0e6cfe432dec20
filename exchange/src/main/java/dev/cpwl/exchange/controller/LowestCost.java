package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.model.Code;
import dev.cpwl.model.CpwlException;

/** The refusal of a control law in which, of the regions that hold a point, the cheapest counts. */
final class LowestCost {
  private LowestCost() {}

  /** Takes the part of the file that says so. */
  static CpwlException refusal(ModelFile file, String evidence) {
    return new CpwlException(
        file.error(
                Code.MODEL_FILE,
                "in this law the region with the lowest cost wins, and not the first that matches")
            .withNote("the file has " + evidence)
            .withRemedy(
                "if the regions do not overlap, as for a linear system, the cost decides nothing:"
                    + " add --first-match")
            .withRemedy(
                "if they do, remove the overlaps in the toolbox first; with a quadratic cost, the"
                    + " law jumps where two costs cross"));
  }
}
