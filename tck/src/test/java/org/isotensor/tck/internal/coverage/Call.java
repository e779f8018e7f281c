package org.isotensor.tck.internal.coverage;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.isotensor.tck.internal.coverage.ArrayEngine.Memory;

/** What an engine can tell about one call of any kernel, from the types of its arguments alone. */
final class Call {
  /** Only the start of an operand is looked at, which keeps the largest calls cheap. */
  private static final int MOST_INSPECTED = 1 << 15;

  enum Content {
    NAN,
    INFINITY,
    NEGATIVE_ZERO,
    ALL_ZEROS,
    ALL_ONES;

    static Content ofSpecial(double value) {
      return Double.isNaN(value) ? NAN : Double.isInfinite(value) ? INFINITY : NEGATIVE_ZERO;
    }
  }

  /** An operand; {@code maker} is the kernel whose result it is, or empty. */
  record Values(DType dtype, Shape shape, Set<Content> content, long digest, String maker) {}

  /** Stands in for an array of indices. */
  record Indices(int largest, int digest) {}

  final String kernel;
  final Thread thread = Thread.currentThread();
  final List<Values> operands = new ArrayList<>();

  /** The arguments that are neither operands nor shapes. */
  final List<Object> attributes = new ArrayList<>();

  /** The shapes of the operands, and of the result if the kernel is told it. */
  final List<Shape> shapes = new ArrayList<>();

  final boolean hasOneTensorTwice;

  /** Known once the result is allocated. */
  DType resultDType;

  Call(Method method, Object[] arguments) {
    kernel = method.getName();
    List<Object> handles = new ArrayList<>();
    Stream.of(arguments)
        .<Object>flatMap(one -> one instanceof List<?> list ? list.stream() : Stream.of(one))
        .forEach(
            argument -> {
              if (argument instanceof Operand<?> operand) {
                handles.add(operand.handle());
                operands.add(inspect((Memory) operand.handle(), operand.shape()));
                shapes.add(operand.shape());
              } else if (argument instanceof Shape shape) {
                shapes.add(shape);
              } else if (argument instanceof int[] array) {
                attributes.add(
                    new Indices(Arrays.stream(array).max().orElse(0), Arrays.hashCode(array)));
              } else {
                attributes.add(argument);
              }
            });
    hasOneTensorTwice = Set.copyOf(handles).size() < handles.size();
  }

  private static Values inspect(Memory memory, Shape shape) {
    Set<Content> content = EnumSet.of(Content.ALL_ZEROS, Content.ALL_ONES);
    long digest = 0;
    for (int i = 0; i < Math.min(memory.size(), MOST_INSPECTED); i++) {
      double value = memory.get(i);
      if (!Double.isFinite(value) || Double.compare(value, -0.0) == 0) {
        content.add(Content.ofSpecial(value));
      }
      if (value != 0) {
        content.remove(Content.ALL_ZEROS);
      }
      if (value != 1) {
        content.remove(Content.ALL_ONES);
      }
      digest = 31 * digest + Double.hashCode(value);
    }
    String maker = memory.maker == null ? "" : memory.maker.kernel;
    return new Values(memory.dtype, shape, content, digest, maker);
  }

  /** Returns an operand, or one that meets no demand if a list of operands is too short. */
  Values operand(int position) {
    return position < operands.size()
        ? operands.get(position)
        : new Values(DType.BOOL, Shape.of(0), Set.of(), 0, "");
  }

  /** Returns the number of elements of the largest operand or stated result. */
  long size() {
    return shapes.stream().mapToLong(Shape::size).max().orElse(0);
  }

  /** Returns the lengths of the first shape's axes that are long enough for a vector. */
  LongStream longAxes() {
    return Arrays.stream(shapes.get(0).toLongArray()).filter(length -> length >= 8);
  }

  List<DType> dtypes() {
    return Stream.concat(
            operands.stream().map(Values::dtype),
            attributes.stream().filter(DType.class::isInstance).map(DType.class::cast))
        .toList();
  }

  /** Returns what tells this call's values from another's. */
  List<?> values() {
    return operands.isEmpty() ? attributes : operands.stream().map(Values::digest).toList();
  }

  /** Returns an attribute's largest index or offset, or 0 if it is of another type. */
  long largestIndex(int attribute) {
    Object argument = attributes.get(attribute);
    return argument instanceof Indices indices
        ? indices.largest()
        : argument instanceof Long offset ? offset : 0;
  }
}
