package org.isotensor.weights.internal.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.ModelFolder;
import org.isotensor.weights.internal.model.Attribute;
import org.isotensor.weights.internal.model.Contents;
import org.isotensor.weights.internal.model.Dataflow;
import org.isotensor.weights.internal.model.Operation;
import org.isotensor.weights.internal.proto.Onnx;

/** Reads an ONNX model. */
public final class OnnxReader {
  /** The kinds of attribute, at the numbers of ONNX's AttributeType. */
  private static final List<String> KINDS =
      List.of(
          "unknown",
          "float",
          "int",
          "string",
          "tensor",
          "graph",
          "list(float)",
          "list(int)",
          "list(string)",
          "list(tensor)",
          "list(graph)",
          "sparse tensor");

  private OnnxReader() {}

  public static Contents read(DataFile file, List<Path> trustedFolders) throws IOException {
    byte[] bytes = Protobufs.read(file);
    // A SavedModel starts as a model of ONNX's first version would, but has no graph field.
    boolean likeSavedModel = bytes.length > 2 && bytes[1] == 1 && bytes[2] == 0x12;
    Onnx.Model model =
        Protobufs.parse(
            Onnx.Model.parser(), bytes, likeSavedModel ? "TensorFlow SavedModel" : "ONNX model");
    if (!model.hasGraph()) {
      throw new FormatException(
          likeSavedModel
              ? Protobufs.SAVED_MODEL
              : "not an ONNX model, or a truncated one: it has no graph");
    }
    Contents contents = new Contents();
    model
        .getMetadataPropsList()
        .forEach(property -> contents.metadata().put(property.getKey(), property.getValue()));
    OnnxTensors tensors = new OnnxTensors(new ModelFolder(file.path(), trustedFolders));
    Onnx.Graph graph = model.getGraph();
    for (Onnx.Tensor tensor : graph.getInitializerList()) {
      contents.add(tensor.getName(), () -> tensors.dense(tensor));
    }
    for (Onnx.SparseTensor tensor : graph.getSparseInitializerList()) {
      contents.add(tensor.getValues().getName(), () -> OnnxTensors.sparse(tensor));
    }
    List<Operation> operations = new ArrayList<>();
    for (Onnx.Node node : graph.getNodeList()) {
      Operation operation = operation(node);
      operations.add(operation);
      if (operation.op().equals("Constant")) {
        if (node.getOutputCount() != 1 || node.getAttributeCount() != 1) {
          throw new FormatException(operation + " must have one output and one attribute");
        }
        contents.add(node.getOutput(0), () -> tensors.constant(node.getAttribute(0)));
      }
    }
    contents.setGraph(new Dataflow(Dataflow.Dialect.ONNX, operations, contents.tensors()));
    return contents;
  }

  /** Returns NumPy's name for a number of ONNX's DataType. */
  public static String typeName(long number) {
    return OnnxTensors.typeName(number);
  }

  private static Operation operation(Onnx.Node node) {
    Map<String, Attribute> attributes = new TreeMap<>();
    node.getAttributeList()
        .forEach(attribute -> attributes.put(attribute.getName(), attribute(attribute)));
    String name =
        node.getName().isEmpty() && node.getOutputCount() > 0 ? node.getOutput(0) : node.getName();
    boolean standard = node.getDomain().isEmpty() || node.getDomain().equals("ai.onnx");
    String op = standard ? node.getOpType() : node.getDomain() + "." + node.getOpType();
    return new Operation(
        name, op, List.copyOf(node.getInputList()), List.copyOf(node.getOutputList()), attributes);
  }

  private static Attribute attribute(Onnx.Attribute attribute) {
    String kind = kind(attribute);
    return switch (kind) {
      case "float" -> Attribute.of(kind, attribute.getF());
      case "int" -> Attribute.of(kind, attribute.getI());
      case "string" -> Attribute.of(kind, Protobufs.utf8(attribute.getS()));
      case "list(float)" -> Attribute.listOf("float", attribute.getFloatsList());
      case "list(int)" -> Attribute.listOf("int", attribute.getIntsList());
      case "list(string)" -> Attribute.listOf("string", Protobufs.utf8(attribute.getStringsList()));
      default -> Attribute.opaque(kind);
    };
  }

  private static String kind(Onnx.Attribute attribute) {
    int number = attribute.getType();
    if (number == 0) {
      // The first version of ONNX had no type field.
      number =
          List.of(
                  false,
                  attribute.hasF(),
                  attribute.hasI(),
                  attribute.hasS(),
                  attribute.hasT(),
                  false,
                  attribute.getFloatsCount() > 0,
                  attribute.getIntsCount() > 0,
                  attribute.getStringsCount() > 0)
              .indexOf(true);
    }
    return KINDS.get(number > 0 && number < KINDS.size() ? number : 0);
  }
}
