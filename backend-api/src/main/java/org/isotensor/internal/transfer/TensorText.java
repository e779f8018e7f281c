package org.isotensor.internal.transfer;

import java.nio.Buffer;
import java.util.StringJoiner;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Buffers;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.internal.shape.Shapes;

/** A short, NumPy-like text for a tensor, which reads only the elements that it shows. */
public final class TensorText {
  private static final int MOST_SHOWN_IN_FULL = 64;

  private TensorText() {}

  public static String of(Value x) {
    String header = "Tensor(" + x.dtype() + " " + x.shape() + " on " + x.core.name;
    try {
      Value.open("toString", x);
      String elements = x.shape().size() == 0 ? "[]" : block(x, 0, 0);
      return header + (elements.contains("\n") ? ")\n" : ") ") + elements;
    } catch (IllegalStateException closed) {
      return header + ", closed)";
    }
  }

  private static String block(Value x, int axis, long offset) {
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

  private static String element(Value x, long offset) {
    Buffer one = Buffers.allocate(x.dtype(), 1);
    Downloads.readRange("toString", x, offset, one);
    Object wide = Downloads.widened(one, x.dtype(), ElementType.of(x.dtype()).computedIn());
    Object value = java.lang.reflect.Array.get(wide, 0);
    return String.valueOf(value instanceof Byte flag ? flag != 0 : value);
  }
}
