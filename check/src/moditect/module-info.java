/** The checker that decides whether a result is the function. */
module dev.cpwl.check {
  requires dev.cpwl.model;

  exports dev.cpwl.check to
      dev.cpwl.codegen,
      dev.cpwl.compiler,
      dev.cpwl.exchange,
      dev.cpwl.report,
      dev.cpwl.synthesis;
  exports dev.cpwl.check.polyhedra to
      dev.cpwl.compiler,
      dev.cpwl.synthesis;
  exports dev.cpwl.check.bounds to
      dev.cpwl.compiler,
      dev.cpwl.synthesis;
  exports dev.cpwl.check.assertions to
      dev.cpwl.compiler,
      dev.cpwl.synthesis;
  exports dev.cpwl.check.circuits to
      dev.cpwl.synthesis;
  exports dev.cpwl.check.cover to
      dev.cpwl.synthesis;
  exports dev.cpwl.check.layers to
      dev.cpwl.synthesis;
  exports dev.cpwl.check.meshes to
      dev.cpwl.synthesis;
  exports dev.cpwl.check.pieces to
      dev.cpwl.synthesis;
  exports dev.cpwl.check.trees to
      dev.cpwl.synthesis;
}
