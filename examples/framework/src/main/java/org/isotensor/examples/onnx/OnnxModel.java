package org.isotensor.examples.onnx;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.Backend;
import org.isotensor.ConvolutionOptions;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.weights.Format;
import org.isotensor.weights.Graph;
import org.isotensor.weights.Node;
import org.isotensor.weights.Weights;

/**
 * Runs an ONNX graph of Conv, Relu, MaxPool, Reshape and Gemm nodes with Isotensor's operations.
 */
final class OnnxModel {
  private final Graph graph;
  private final Backend k;
  private final Map<String, Tensor> values = new HashMap<>();

  private OnnxModel(Graph graph, Backend k) {
    this.graph = graph;
    this.k = k;
  }

  /** Feeds {@code input} to the first node, and returns the last node's output. */
  static Tensor run(Weights weights, Tensor input) {
    Graph graph =
        weights
            .graph()
            .filter(found -> weights.format() == Format.ONNX && !found.nodes().isEmpty())
            .orElseThrow(
                () -> new IllegalArgumentException(weights + " is not an ONNX model with nodes"));
    OnnxModel model = new OnnxModel(graph, input.backend());
    try (Scope scope = input.backend().scope()) {
      graph.nodes().get(0).inputs().stream()
          .findFirst()
          .ifPresent(name -> model.values.put(name, input));
      Tensor last = input;
      for (Node node : graph.nodes()) {
        last = model.apply(node);
        model.values.put(node.outputs().get(0), last);
      }
      return scope.keep(last);
    }
  }

  private Tensor apply(Node node) {
    List<Tensor> in =
        node.inputs().stream()
            .map(name -> values.computeIfAbsent(name, constant -> graph.evaluate(constant, k)))
            .toList();
    return switch (node.op()) {
      case "Conv" ->
          in.size() > 2
              ? in.get(0).conv2d(in.get(1), in.get(2), convolution(node))
              : in.get(0).conv2d(in.get(1), convolution(node));
      case "Relu" -> in.get(0).relu();
      case "MaxPool" -> {
        require(node, integer(node, "ceil_mode", 0) == 0, "ceil_mode");
        yield in.get(0).maxPool2d(window(node));
      }
      case "Reshape" -> in.get(0).reshape(in.get(1).toLongArray());
      case "Gemm" -> gemm(node, in);
      default -> throw unsupported(node, "the operation " + node.op());
    };
  }

  private static Tensor gemm(Node node, List<Tensor> in) {
    Tensor x = integer(node, "transA", 0) == 0 ? in.get(0) : in.get(0).transpose();
    Tensor weights = integer(node, "transB", 0) == 0 ? in.get(1).transpose() : in.get(1);
    Tensor product = x.linear(weights).mul(factor(node, "alpha"));
    return in.size() > 2 ? product.add(in.get(2).mul(factor(node, "beta"))) : product;
  }

  private static ConvolutionOptions convolution(Node node) {
    Window window = window(node);
    return ConvolutionOptions.defaults()
        .withStride(window.strideY(), window.strideX())
        .withPadding(window.paddingY(), window.paddingX())
        .withDilation(window.dilationY(), window.dilationX())
        .withGroups(Math.toIntExact(integer(node, "group", 1)));
  }

  private static Window window(Node node) {
    int[] size = integers(node, "kernel_shape");
    int[] strides = integers(node, "strides", 1, 1);
    int[] dilations = integers(node, "dilations", 1, 1);
    int[] pads = integers(node, "pads", 0, 0, 0, 0);
    require(node, size.length == 2, "a kernel_shape that is absent or not of two axes");
    require(node, pads[0] == pads[2] && pads[1] == pads[3], "uneven pads");
    Window window =
        Window.of(size[0], size[1])
            .stride(strides[0], strides[1])
            .dilation(dilations[0], dilations[1]);
    if (!node.has("auto_pad") || !node.getString("auto_pad").startsWith("SAME")) {
      return window.padding(pads[0], pads[1]);
    }
    int rows = (size[0] - 1) * dilations[0];
    int columns = (size[1] - 1) * dilations[1];
    require(
        node,
        strides[0] == 1 && strides[1] == 1 && rows % 2 == 0 && columns % 2 == 0,
        "uneven SAME padding");
    return window.padding(rows / 2, columns / 2);
  }

  private static int[] integers(Node node, String key, int... otherwise) {
    return node.has(key)
        ? node.getInts(key).stream().mapToInt(Math::toIntExact).toArray()
        : otherwise;
  }

  private static long integer(Node node, String key, long otherwise) {
    return node.has(key) ? node.getInt(key) : otherwise;
  }

  private static double factor(Node node, String key) {
    return node.has(key) ? node.getFloat(key) : 1;
  }

  private static void require(Node node, boolean supported, String feature) {
    if (!supported) {
      throw unsupported(node, feature);
    }
  }

  private static IllegalArgumentException unsupported(Node node, String feature) {
    return new IllegalArgumentException(
        "the node " + node.name() + " has " + feature + ", which this example does not run");
  }
}
