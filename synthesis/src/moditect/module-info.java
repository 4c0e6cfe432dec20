/** Expression graphs to proved networks. */
module dev.cpwl.synthesis {
  requires dev.cpwl.check;
  requires dev.cpwl.model;
  requires ojalgo;

  exports dev.cpwl.synthesis to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.analysis to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.assertions to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.geometry to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.jumps to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.simplify to dev.cpwl.compiler;
  exports dev.cpwl.synthesis.tolerances to dev.cpwl.compiler;
}
