package org.isotensor.weights.internal.model;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;

/** Evaluates Range nodes, each by the rule of its format. */
public final class Ranges {
  private final Dataflow graph;
  private final Map<String, Number> supplied = new HashMap<>();

  public Ranges(Dataflow graph, Map<String, ? extends Number> supplied) {
    this.graph = graph;
    supplied.forEach(
        (name, value) ->
            this.supplied.put(
                graph.canonical(name),
                requireNonNull(value, () -> "evaluate: the value of " + name + " is null")));
  }

  public Numbers evaluate(Operation node) throws IOException {
    if (node.inputs().size() != 3) {
      throw new FormatException(
          "it has " + node.inputs().size() + " inputs, expected start, limit and delta");
    }
    Number start = input(node.inputs().get(0));
    Number limit = input(node.inputs().get(1));
    Number delta = input(node.inputs().get(2));
    if (delta.doubleValue() == 0) {
      throw new FormatException("delta is 0");
    }
    DType dtype = dtype(node, List.of(start, limit, delta));
    return dtype.isFloat()
        ? floats(dtype, rounded(start, dtype), rounded(limit, dtype), rounded(delta, dtype))
        : integers(dtype, exact(start, dtype), exact(limit, dtype), exact(delta, dtype));
  }

  private Number input(String input) throws IOException {
    for (String alias : graph.aliases(input)) {
      Number value = supplied.get(alias);
      if (value != null) {
        return value;
      }
    }
    StoredTensor constant = graph.constant(graph.origin(input));
    if (constant == null) {
      throw new FormatException(
          "the input "
              + Messages.quote(input)
              + " is not a constant, and no value was supplied for it");
    }
    if (constant instanceof Numbers numbers && numbers.shape().size() == 1) {
      return numbers.scalar();
    }
    throw new FormatException(
        "the input "
            + Messages.quote(input)
            + " is "
            + constant.typeName()
            + " "
            + constant.shape()
            + ", expected one number");
  }

  /** The node's own type, else that of a constant input, else that of the values supplied. */
  private DType dtype(Operation node, List<Number> values) throws FormatException {
    Attribute declared = node.attributes().get("Tidx");
    if (declared != null && declared.kind().equals("type")) {
      return supported(String.valueOf(declared.values().get(0)));
    }
    for (String input : node.inputs()) {
      StoredTensor constant = graph.constant(graph.origin(input));
      if (constant != null) {
        return supported(constant.typeName());
      }
    }
    if (graph.dialect() == Dataflow.Dialect.TENSORFLOW) {
      return DType.INT32; // The default of Tidx, which a writer may strip.
    }
    if (values.stream().anyMatch(value -> value instanceof Double)) {
      return DType.FLOAT64;
    }
    if (values.stream().anyMatch(value -> value instanceof Float)) {
      return DType.FLOAT32;
    }
    return values.stream().allMatch(value -> value instanceof Integer) ? DType.INT32 : DType.INT64;
  }

  private static DType supported(String typeName) throws FormatException {
    ElementType type = ElementType.named(typeName);
    if (type == null || !(type.dtype().isInteger() || type.width() >= 4)) {
      throw new FormatException(
          "its type is " + typeName + ", expected float32, float64 or an integer");
    }
    return type.dtype();
  }

  private Numbers integers(DType dtype, long start, long limit, long delta) throws FormatException {
    BigDecimal span = BigDecimal.valueOf(limit).subtract(BigDecimal.valueOf(start));
    checkDirection(span.signum(), Long.signum(delta));
    double count = span.divide(BigDecimal.valueOf(delta), 0, RoundingMode.CEILING).doubleValue();
    return sequence(dtype, count, i -> start + i * delta);
  }

  private Numbers floats(DType dtype, double start, double limit, double delta)
      throws FormatException {
    checkDirection(Math.signum(limit - start), Math.signum(delta));
    if (dtype == DType.FLOAT64) {
      return sequence(
          dtype,
          (limit - start) / delta,
          i -> Double.doubleToRawLongBits(start + (double) i * delta));
    }
    float span = (float) limit - (float) start;
    // TensorFlow stays in float32 throughout; ONNX divides in float64, and can get one more value.
    return graph.dialect() == Dataflow.Dialect.TENSORFLOW
        ? sequence(
            dtype,
            span / (float) delta,
            i -> Float.floatToRawIntBits((float) start + (float) i * (float) delta))
        : sequence(
            dtype,
            span / delta,
            i -> Float.floatToRawIntBits((float) (start + (double) i * delta)));
  }

  private void checkDirection(double spanSign, double deltaSign) throws FormatException {
    if (graph.dialect() == Dataflow.Dialect.TENSORFLOW && spanSign * deltaSign < 0) {
      throw new FormatException("delta leads away from the limit, which TensorFlow refuses");
    }
  }

  private static Numbers sequence(DType dtype, double steps, LongUnaryOperator bitsAt)
      throws FormatException {
    long count = (long) Math.max(0, Math.ceil(steps));
    Limits.check("the number of elements", count, Limits.ELEMENTS);
    return Numbers.generated(ElementType.of(dtype), Shape.of(count), 0, bitsAt);
  }

  private static double rounded(Number value, DType dtype) throws FormatException {
    double rounded = dtype == DType.FLOAT32 ? value.floatValue() : value.doubleValue();
    if (!Double.isFinite(rounded) || (rounded == 0 && value.doubleValue() != 0)) {
      throw new FormatException(
          "the input " + value + " is not finite, or out of the range of " + dtype);
    }
    return rounded;
  }

  private static long exact(Number value, DType dtype) throws FormatException {
    try {
      BigDecimal number =
          value instanceof Double || value instanceof Float
              ? new BigDecimal(value.doubleValue())
              : new BigDecimal(value.toString());
      return dtype == DType.INT32 ? number.intValueExact() : number.longValueExact();
    } catch (ArithmeticException | NumberFormatException e) {
      throw new FormatException("the input " + value + " is not a value of " + dtype, e);
    }
  }
}
