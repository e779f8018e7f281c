package org.isotensor.internal.shape;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.isotensor.spi.WindowAxis;

/** Spells out a window's options for each spatial axis of a tensor {@code [N, C, ...]}. */
public final class WindowAxes {
  public static final int FIRST_SPATIAL = 2;

  private WindowAxes() {}

  public static List<WindowAxis> of(
      String op,
      Shape input,
      List<Integer> stride,
      List<Integer> dilation,
      List<Integer> before,
      List<Integer> after) {
    int[] strides = forEachAxis(op, "stride", stride, input);
    int[] dilations = forEachAxis(op, "dilation", dilation, input);
    int[] starts = forEachAxis(op, "padding", before, input);
    int[] ends = forEachAxis(op, "padding", after, input);
    return IntStream.range(0, strides.length)
        .mapToObj(i -> new WindowAxis(strides[i], dilations[i], starts[i], ends[i]))
        .toList();
  }

  public static int[] forEachAxis(String op, String name, List<Integer> values, Shape input) {
    int axes = input.rank() - FIRST_SPATIAL;
    if (values.size() != 1 && values.size() != axes) {
      String expected = "one value, or one for each spatial axis of the tensor " + input;
      throw Checks.invalid(op, "the " + name, values, expected);
    }
    return IntStream.range(0, axes).map(i -> values.get(i % values.size())).toArray();
  }
}
