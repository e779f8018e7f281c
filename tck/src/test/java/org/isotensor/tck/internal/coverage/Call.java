package org.isotensor.tck.internal.coverage;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.isotensor.tck.KernelArguments;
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

  /** An operand; {@code makers} are the kernels whose result it is, and none if it was uploaded. */
  record Values(DType dtype, Shape shape, Set<Content> content, long digest, List<String> makers) {
    /** Stands for an operand that a call does not have, and meets no demand. */
    static final Values ABSENT = new Values(DType.BOOL, Shape.of(0), Set.of(), 0, List.of());

    boolean isPresent() {
      return shape.size() > 0;
    }
  }

  /** Stands in for an array of indices. */
  record Indices(int largest, int digest) {}

  final String kernel;
  final Thread thread = Thread.currentThread();
  final List<Values> operands;

  /** The arguments that are neither operands nor shapes. */
  final List<Object> attributes;

  /** The shapes of the operands, and of the result if the kernel is told it. */
  final List<Shape> shapes;

  final List<Object> choices;

  /** The positions of the parameters that are null. */
  final List<Integer> nulls;

  final boolean hasOneTensorTwice;

  /** The dtypes of those results that the kit has read, scalars aside. */
  final Set<DType> resultDTypes = EnumSet.noneOf(DType.class);

  Call(Method method, Object[] arguments) {
    KernelArguments sorted = new KernelArguments(method, arguments);
    kernel = method.getName();
    operands = sorted.operands.stream().map(x -> x == null ? Values.ABSENT : inspect(x)).toList();
    attributes = sorted.attributes.stream().map(Call::attribute).toList();
    shapes = sorted.shapes;
    choices = sorted.choices;
    nulls = IntStream.range(0, arguments.length).filter(i -> arguments[i] == null).boxed().toList();
    hasOneTensorTwice =
        sorted.present().stream().map(Operand::handle).distinct().count() < sorted.present().size();
  }

  private static Object attribute(Object argument) {
    return argument instanceof int[] array
        ? new Indices(Arrays.stream(array).max().orElse(0), Arrays.hashCode(array))
        : KernelArguments.comparable(argument);
  }

  private static Values inspect(Operand<?> operand) {
    Memory memory = (Memory) operand.handle();
    Set<Content> content = EnumSet.noneOf(Content.class);
    double[] values = memory.first(Math.min(memory.size(), MOST_INSPECTED));
    boolean isAllAlike = true;
    long digest = 0;
    for (double value : values) {
      long bits = Double.doubleToRawLongBits(value);
      if (!Double.isFinite(value) || bits == Long.MIN_VALUE) {
        content.add(Content.ofSpecial(value));
      }
      isAllAlike &= value == values[0];
      digest = 31 * digest + Long.hashCode(bits);
    }
    if (isAllAlike && (values[0] == 0 || values[0] == 1)) {
      content.add(values[0] == 0 ? Content.ALL_ZEROS : Content.ALL_ONES);
    }
    List<String> makers = memory.makers.stream().map(call -> call.kernel).toList();
    return new Values(memory.dtype, operand.shape(), content, digest, makers);
  }

  Values operand(int position) {
    return position < operands.size() ? operands.get(position) : Values.ABSENT;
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
