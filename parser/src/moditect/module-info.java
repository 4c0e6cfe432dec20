/** Text to checked expression graphs. */
module dev.cpwl.parser {
  requires dev.cpwl.model;
  requires org.apache.commons.csv;

  exports dev.cpwl.parser to dev.cpwl.compiler;
  exports dev.cpwl.parser.csv to dev.cpwl.compiler;
  exports dev.cpwl.parser.input to dev.cpwl.compiler;
  exports dev.cpwl.parser.lowering to dev.cpwl.compiler;
  exports dev.cpwl.parser.syntax to dev.cpwl.compiler;
  exports dev.cpwl.parser.tables to dev.cpwl.compiler;
}
