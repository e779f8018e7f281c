package org.isotensor.internal.core;

import java.nio.Buffer;
import java.util.StringJoiner;
import org.isotensor.Shape;
import org.isotensor.internal.host.Buffers;

/** A short, NumPy-like text for a tensor, which reads only the elements that it shows. */
final class TensorText {
  private static final int MOST_SHOWN_IN_FULL = 64;

  private TensorText() {}

  static String of(CoreTensor x) {
    String header = "Tensor(" + x.dtype() + " " + x.shape() + " on " + x.core.name;
    try {
      x.checkOpen("toString");
      String elements = x.shape().size() == 0 ? "[]" : block(x, 0, 0);
      return header + (elements.contains("\n") ? ")\n" : ") ") + elements;
    } catch (IllegalStateException closed) {
      return header + ", closed)";
    }
  }

  private static String block(CoreTensor x, int axis, long offset) {
    Shape shape = x.shape();
    if (axis == shape.rank()) {
      return element(x, offset);
    }
    long length = shape.dim(axis);
    long stride = Shapes.product(shape, axis + 1, shape.rank());
    long edge = shape.size() <= MOST_SHOWN_IN_FULL ? length : shape.rank() <= 2 ? 3 : 1;
    String separator = axis == shape.rank() - 1 ? ", " : ",\n" + " ".repeat(axis + 1);
    StringJoiner entries = new StringJoiner(separator, "[", "]");
    for (long i = 0; i < length; i++) {
      if (i == edge && length > 2 * edge) {
        entries.add("...");
        i = length - edge;
      }
      entries.add(block(x, axis + 1, offset + i * stride));
    }
    return entries.toString();
  }

  private static String element(CoreTensor x, long offset) {
    Buffer one = Buffers.allocate(x.dtype(), 1);
    Downloads.read(x, offset, one);
    Object value = java.lang.reflect.Array.get(one.array(), 0);
    return String.valueOf(value instanceof Byte flag ? flag != 0 : value);
  }
}
