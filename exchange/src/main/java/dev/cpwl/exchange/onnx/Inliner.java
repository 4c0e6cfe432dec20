package dev.cpwl.exchange.onnx;

import dev.cpwl.exchange.onnx.schema.Field;
import dev.cpwl.exchange.onnx.schema.FunctionInfo;
import dev.cpwl.exchange.onnx.schema.GraphInfo;
import dev.cpwl.exchange.onnx.schema.Message;
import dev.cpwl.exchange.onnx.schema.ModelInfo;
import dev.cpwl.exchange.onnx.schema.NodeInfo;
import dev.cpwl.exchange.script.ModelFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Makes a model one flat graph. A call of one of the model's own functions becomes the function's
 * nodes. An If becomes the nodes of both branches, each guarded by the condition, and then an If
 * for each output whose inputs are the condition and the two candidates. Every tensor of a function
 * or a branch gets a name of its own.
 */
final class Inliner {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_COPIED = 500_000;

  private final ModelFile file;
  private final Map<String, FunctionInfo> functions = new HashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Set<String> calling = new HashSet<>();
  private final List<NodeInfo> nodes = new ArrayList<>();
  private final Map<String, Message> dense;
  private final Map<String, Message> sparse;
  private long copied;

  /**
   * Where a list of nodes is inlined.
   *
   * @param caller the name of the call that it is in, or empty
   * @param names gives the flat graph's name for each tensor
   * @param attributes the values of that call's attributes
   */
  private record Site(
      String caller,
      UnaryOperator<String> names,
      Map<String, Message> attributes,
      List<NodeInfo.Guard> guards,
      int depth) {}

  private Inliner(ModelFile file, ModelInfo model) {
    this.file = file;
    GraphInfo graph = model.graph();
    dense = new HashMap<>(graph.dense());
    sparse = new HashMap<>(graph.sparse());
    taken.addAll(definedIn(graph));
    graph.inputs().forEach(input -> taken.add(input.name()));
    for (FunctionInfo function : model.functions()) {
      if (functions.put(function.type(), function) != null) {
        throw file.malformed("two functions have the name " + ModelFile.quote(function.type()));
      }
    }
  }

  static ModelInfo inline(ModelFile file, ModelInfo model) {
    Inliner inliner = new Inliner(file, model);
    GraphInfo graph = model.graph();
    inliner.add(graph.nodes(), new Site("", name -> name, Map.of(), List.of(), 0));
    return new ModelInfo(
        model.operatorSet(),
        model.doc(),
        model.metadata(),
        new GraphInfo(
            graph.inputs(), graph.outputs(), inliner.nodes, inliner.dense, inliner.sparse),
        List.of());
  }

  private void add(List<NodeInfo> written, Site site) {
    if (site.depth > MAX_DEPTH) {
      throw file.past(MAX_DEPTH, "nested functions and branches");
    }
    for (NodeInfo original : written) {
      if (site.depth > 0) {
        count(
            1
                + original.inputs().size()
                + original.outputs().size()
                + original.attributes().size());
      }
      NodeInfo node = placed(original, site);
      if (original.type().equals("If")) {
        branch(original, node, site);
      } else if (functions.containsKey(node.type()) && Operator.of(node).isEmpty()) {
        call(functions.get(node.type()), node, site);
      } else {
        nodes.add(node);
      }
    }
  }

  /**
   * An attribute that refers to one which the call lacks, and which has no default, is left out.
   */
  private static NodeInfo placed(NodeInfo node, Site site) {
    Map<String, Message> attributes = new LinkedHashMap<>(node.attributes());
    node.attributes()
        .forEach(
            (name, attribute) -> {
              String reference = attribute.text(Field.ATTRIBUTE_REFERENCE);
              if (!reference.isEmpty()) {
                attributes.compute(name, (key, old) -> site.attributes.get(reference));
              }
            });
    return new NodeInfo(
        site.caller.isEmpty()
            ? node.name()
            : ModelFile.shorten(site.caller + "/" + ModelFile.shorten(node.name())),
        node.type(),
        renamed(node.inputs(), site.names),
        renamed(node.outputs(), site.names),
        attributes,
        site.guards);
  }

  private void call(FunctionInfo function, NodeInfo call, Site site) {
    if (!calling.add(function.type())) {
      throw file.malformed("the function " + ModelFile.quote(function.type()) + " calls itself");
    }
    if (call.inputs().size() > function.inputs().size()
        || call.outputs().size() > function.outputs().size()) {
      throw file.malformed(
          OnnxNode.describe(call) + " has more inputs or outputs than its function");
    }
    count(function.inputs().size() + function.defaults().size());
    Map<String, String> bound = new HashMap<>();
    for (int i = 0; i < function.inputs().size(); i++) {
      bound.put(function.inputs().get(i), i < call.inputs().size() ? call.inputs().get(i) : "");
    }
    // A result that is also an input or an earlier result has its name already, and is copied.
    List<NodeInfo> copies = new ArrayList<>();
    for (int i = 0; i < call.outputs().size(); i++) {
      String output = call.outputs().get(i);
      String source =
          output.isEmpty() ? null : bound.putIfAbsent(function.outputs().get(i), output);
      if (source != null) {
        copies.add(
            new NodeInfo(
                call.name(), "Identity", List.of(source), List.of(output), Map.of(), site.guards));
      }
    }
    Map<String, Message> attributes = new HashMap<>(function.defaults());
    attributes.putAll(call.attributes());
    add(
        function.nodes(),
        new Site(
            call.name(),
            name -> bound.computeIfAbsent(name, this::fresh),
            attributes,
            site.guards,
            site.depth + 1));
    nodes.addAll(copies);
    calling.remove(function.type());
  }

  private void branch(NodeInfo original, NodeInfo node, Site site) {
    if (node.inputs().size() != 1) {
      throw file.malformed(OnnxNode.describe(node) + " must have one input");
    }
    List<String> ifTrue = branch(original, node, site, true);
    List<String> ifFalse = branch(original, node, site, false);
    for (int i = 0; i < node.outputs().size(); i++) {
      List<String> inputs = List.of(node.inputs().get(0), ifTrue.get(i), ifFalse.get(i));
      nodes.add(
          new NodeInfo(
              node.name(), "If", inputs, List.of(node.outputs().get(i)), Map.of(), site.guards));
    }
  }

  /** Adds one branch's nodes, and gives the names of its outputs. */
  private List<String> branch(NodeInfo original, NodeInfo node, Site site, boolean value) {
    String key = value ? "then_branch" : "else_branch";
    GraphInfo graph =
        Optional.ofNullable(original.attributes().get(key))
            .map(attribute -> GraphInfo.of(attribute.message(Field.ATTRIBUTE_GRAPH)))
            .filter(found -> found.outputs().size() == node.outputs().size())
            .orElseThrow(
                () ->
                    file.malformed(
                        OnnxNode.describe(node) + " needs a " + key + " that gives its outputs"));
    Map<String, String> own = new HashMap<>();
    definedIn(graph).forEach(name -> own.put(name, fresh(name)));
    count(own.size());
    UnaryOperator<String> names =
        name -> own.containsKey(name) ? own.get(name) : site.names.apply(name);
    graph.dense().forEach((name, tensor) -> dense.put(names.apply(name), tensor));
    graph.sparse().forEach((name, tensor) -> sparse.put(names.apply(name), tensor));
    List<NodeInfo.Guard> guards = new ArrayList<>(site.guards);
    guards.add(new NodeInfo.Guard(node.inputs().get(0), value));
    add(graph.nodes(), new Site(site.caller, names, site.attributes, guards, site.depth + 1));
    return renamed(graph.outputs(), names);
  }

  private static List<String> definedIn(GraphInfo graph) {
    List<String> names = new ArrayList<>(graph.dense().keySet());
    names.addAll(graph.sparse().keySet());
    graph.nodes().forEach(node -> names.addAll(node.outputs()));
    return names;
  }

  /** The empty name stands for an operand that is left out. */
  private static List<String> renamed(List<String> tensors, UnaryOperator<String> names) {
    return tensors.stream().map(name -> name.isEmpty() ? name : names.apply(name)).toList();
  }

  private String fresh(String name) {
    String stem = ModelFile.shorten(name) + "#";
    int number = taken.size();
    while (!taken.add(stem + number)) {
      number++;
    }
    return stem + number;
  }

  private void count(int more) {
    copied += more;
    if (copied > MAX_COPIED) {
      throw file.past(MAX_COPIED, "nodes, operands and attributes in calls of its functions");
    }
  }
}
