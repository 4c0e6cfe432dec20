package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.RegionWriter;
import dev.cpwl.exchange.script.Request;
import dev.cpwl.exchange.script.Tracking;
import dev.cpwl.exchange.script.WeightedSum;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** The header that the Hybrid Toolbox's hwrite writes, whose matrices are stored by column. */
final class HybridExport {
  private HybridExport() {}

  static Imported read(CFile file, Request request) {
    if (file.hasMacro("EXPCON_UNCONSTRAINED")) {
      return gain(file, request);
    }
    if (file.hasMacro("EXPCON_HYB2NORM")) {
      // Its F also has rows for the later moves and for slack, so the first match will not do.
      throw file.file()
          .malformed(
              "in this law the region with the lowest cost wins (EXPCON_HYB2NORM), and where two"
                  + " costs cross it jumps",
              "design the controller with the infinity norm, whose overlaps the toolbox removes");
    }
    StackedArrays arrays =
        new StackedArrays(
            file,
            new StackedArrays.Names("EXPCON_H", "EXPCON_K", "EXPCON_len", "EXPCON_F", "EXPCON_G"));
    file.requireMacro("EXPCON_REG", arrays.regions());
    file.requireMacro("EXPCON_NTH", arrays.inputs());
    file.requireMacro("EXPCON_NU", arrays.outputs());
    file.requireMacro("EXPCON_NH", arrays.halfSpaces());
    file.requireMacro("EXPCON_NF", arrays.regions() * arrays.outputs());
    return arrays.write(request, true, tracking(file, arrays.inputs(), arrays.outputs()));
  }

  /**
   * The controller of a hybrid model gives the control input itself, with or without references.
   */
  private static Tracking tracking(CFile file, int inputs, int outputs) {
    return file.hasMacro("EXPCON_TRACKING") && !file.hasMacro("EXPCON_HYBRID_MODEL")
        ? Tracking.of(true, inputs, file.size("EXPCON_NX"), outputs, file.size("EXPCON_NY"))
        : Tracking.NONE;
  }

  /** A controller without constraints is one matrix. */
  private static Imported gain(CFile file, Request request) {
    List<BigDecimal> gain = file.array("EXPCON_F");
    int outputs = file.size("EXPCON_NU");
    if (outputs < 1 || gain.isEmpty() || gain.size() % outputs != 0) {
      throw file.file().malformed("the array EXPCON_F must have EXPCON_NU rows");
    }
    int inputs = gain.size() / outputs;
    file.requireMacro("EXPCON_NTH", inputs);
    RegionWriter writer =
        new RegionWriter(file.file(), request, inputs, tracking(file, inputs, outputs));
    writer.add(
        "no constraints",
        List.of(),
        IntStream.range(0, outputs)
            .mapToObj(row -> IntStream.range(0, inputs).mapToObj(i -> gain.get(i * outputs + row)))
            .map(row -> WeightedSum.of(row.toList(), BigDecimal.ZERO))
            .toList());
    return writer.finish();
  }
}
