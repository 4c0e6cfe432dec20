package dev.cpwl.exchange.controller;

import dev.cpwl.exchange.script.Imported;
import dev.cpwl.exchange.script.ModelFile;
import dev.cpwl.exchange.script.Request;
import java.util.List;

/** Reads the C that the Multi-Parametric Toolbox (MPT), the Hybrid Toolbox and pdaqp export. */
public final class CImport {
  private CImport() {}

  public static Imported read(ModelFile model, byte[] bytes, Request request) {
    CFile file = new CFile(model, bytes);
    if (file.arrayNames().stream().anyMatch(name -> name.contains("MPT_"))) {
      file.requireWhole();
      return new MptExport(file).read(request);
    }
    if (file.arrayNames().stream().anyMatch(name -> name.startsWith("EXPCON_"))) {
      file.requireWhole();
      return HybridExport.read(file, request);
    }
    List<String> trees =
        file.arrayNames().stream().filter(name -> name.endsWith(PdaqpExport.PLANES)).toList();
    if (!trees.isEmpty()) {
      file.requireWhole();
      file.requireOneController(trees);
      return new PdaqpExport(file, trees.get(0)).read(request);
    }
    if (file.mentions("_N_PARAMETER")) {
      throw model.malformed(
          "this is pdaqp's header, without its arrays", "import the .c file of the same name");
    }
    if (file.hasMacro("MPT_NR") || file.hasMacro("EXPCON_NTH")) {
      throw model.malformed(
          "the file has a controller's sizes but none of its arrays: it may have been cut short",
          "export the controller again, or copy the whole file");
    }
    if (file.mentions("MPT_NR") || file.mentions("EXPCON_")) {
      throw model.malformed(
          "this is the code that evaluates a controller, without its arrays",
          "import the header that it includes, such as expcon.h or mpt_getInput.h");
    }
    throw model.malformed(
        "this C file holds no controller: it has no MPT_A, EXPCON_H or pdaqp_halfplanes",
        "import what MPT's toC or exportToC, the Hybrid Toolbox's hwrite or pdaqp's codegen writes");
  }
}
