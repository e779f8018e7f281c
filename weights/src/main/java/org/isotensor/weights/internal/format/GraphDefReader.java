package org.isotensor.weights.internal.format;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.Text;
import org.isotensor.weights.internal.model.Attribute;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.Dataflow;
import org.isotensor.weights.internal.model.Operation;
import org.isotensor.weights.internal.proto.Tf;

/** Reads a TensorFlow GraphDef, binary or text. */
public final class GraphDefReader {
  private static final String NOT_FROZEN =
      "a variable or other resource, whose value a GraphDef holds only once it is frozen;"
          + " freeze the graph with convert_variables_to_constants_v2";

  private GraphDefReader() {}

  public static Contents readBinary(DataFile file) throws IOException {
    return read(Protobufs.parse(Tf.GraphDef.parser(), Protobufs.read(file), "GraphDef"));
  }

  public static Contents readText(DataFile file) throws IOException {
    return read(Protobufs.parseText(Text.decode(Protobufs.read(file))));
  }

  private static Contents read(Tf.GraphDef graph) throws IOException {
    if (graph.getNodeCount() == 0) {
      throw new FormatException("the GraphDef has no nodes");
    }
    Contents contents = new Contents();
    List<Operation> operations = new ArrayList<>();
    for (Tf.NodeDef node : graph.getNodeList()) {
      if (node.getName().isEmpty() || node.getOp().isEmpty()) {
        throw new FormatException(
            "not a GraphDef, or a corrupt one: node "
                + operations.size()
                + " has no name or no op");
      }
      operations.add(operation(node));
      if (node.getOp().equals("Const")) {
        contents.add(node.getName(), () -> GraphDefTensors.constant(node));
      } else if (holdsState(node)) {
        contents.omit(node.getName(), NOT_FROZEN);
      }
    }
    Dataflow dataflow = new Dataflow(Dataflow.Dialect.TENSORFLOW, operations, contents.tensors());
    checkInputs(graph, dataflow);
    contents.setGraph(dataflow);
    return contents;
  }

  private static boolean holdsState(Tf.NodeDef node) {
    return switch (node.getOp()) {
      case "Variable", "VariableV2", "VarHandleOp" -> true;
      // The graph of a tf.function takes its variables as inputs.
      case "Placeholder" ->
          node.getAttrOrDefault("dtype", Tf.AttrValue.getDefaultInstance()).getType()
              == Tf.DataType.DT_RESOURCE;
      default -> false;
    };
  }

  /** A file cut between two nodes still parses; this is the only sign of it. */
  private static void checkInputs(Tf.GraphDef graph, Dataflow dataflow) throws FormatException {
    List<String> missing = new ArrayList<>();
    for (Tf.NodeDef node : graph.getNodeList()) {
      for (String input : node.getInputList()) {
        if (dataflow.producer(input.startsWith("^") ? input.substring(1) : input) == null) {
          missing.add(Messages.quote(input) + " (of " + Messages.quote(node.getName()) + ")");
        }
      }
    }
    if (!missing.isEmpty()) {
      throw new FormatException(
          "truncated or incomplete GraphDef: inputs name missing nodes: " + Messages.list(missing));
    }
  }

  private static Operation operation(Tf.NodeDef node) {
    Map<String, Attribute> attributes = new TreeMap<>();
    node.getAttrMap().forEach((key, value) -> attributes.put(key, attribute(value)));
    List<String> inputs =
        node.getInputList().stream().filter(input -> !input.startsWith("^")).toList();
    return new Operation(node.getName(), node.getOp(), inputs, List.of(node.getName()), attributes);
  }

  private static Attribute attribute(Tf.AttrValue value) {
    return switch (value.getValueCase()) {
      case S -> Attribute.of("string", Protobufs.utf8(value.getS()));
      case I -> Attribute.of("int", value.getI());
      case F -> Attribute.of("float", value.getF());
      case B -> Attribute.of("bool", value.getB());
      case TYPE -> Attribute.of("type", GraphDefTensors.typeName(value.getTypeValue()));
      case SHAPE -> Attribute.of("shape", shape(value.getShape()));
      case LIST -> list(value.getList());
      case TENSOR -> Attribute.opaque("tensor");
      case FUNC -> Attribute.opaque("function");
      case VALUE_NOT_SET -> Attribute.opaque("unknown");
    };
  }

  private static Attribute list(Tf.AttrValue.ListValue list) {
    if (list.getTensorCount() > 0 || list.getFuncCount() > 0) {
      return Attribute.opaque(
          Attribute.listKind(list.getTensorCount() > 0 ? "tensor" : "function"));
    }
    return Stream.of(
            Attribute.listOf("string", Protobufs.utf8(list.getSList())),
            Attribute.listOf("int", list.getIList()),
            Attribute.listOf("float", list.getFList()),
            Attribute.listOf("bool", list.getBList()),
            Attribute.listOf(
                "type", list.getTypeValueList().stream().map(GraphDefTensors::typeName).toList()),
            Attribute.listOf(
                "shape", list.getShapeList().stream().map(GraphDefReader::shape).toList()))
        .filter(candidate -> !candidate.values().isEmpty())
        .findFirst()
        .orElse(Attribute.opaque(Attribute.EMPTY_LIST));
  }

  private static Attribute.PartialShape shape(Tf.TensorShape shape) {
    return new Attribute.PartialShape(
        shape.getUnknownRank() ? Optional.empty() : Optional.of(GraphDefTensors.dims(shape)));
  }
}
