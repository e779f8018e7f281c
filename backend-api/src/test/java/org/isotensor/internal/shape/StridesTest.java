package org.isotensor.internal.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.isotensor.Shape;
import org.junit.jupiter.api.Test;

class StridesTest {
  private static final long[][] SHAPES = {
    {24},
    {2, 12},
    {12, 2},
    {4, 6},
    {6, 4},
    {3, 8},
    {2, 3, 4},
    {4, 1, 3, 2},
    {2, 2, 2, 3},
    {1, 24, 1}
  };

  @Test
  void aReshapeFindsStridesExactlyWhenSomeExist() {
    Random random = new Random(1);
    int found = 0;
    for (int round = 0; round < 2000; round++) {
      Strides view = randomView(random);
      Shape shape = Shape.of(SHAPES[random.nextInt(SHAPES.length)]);

      Strides reshaped = view.reshape(shape);

      assertThat(reshaped != null).isEqualTo(isEvenlySpaced(positions(view), shape));
      if (reshaped != null) {
        assertThat(positions(reshaped)).isEqualTo(positions(view));
        found++;
      }
    }
    assertThat(found).isBetween(200, 1800);
  }

  private static Strides randomView(Random random) {
    long[] dims = SHAPES[random.nextInt(SHAPES.length)];
    int axis = random.nextInt(dims.length);
    long[] source = dims.clone();
    int step = random.nextInt(3);
    source[axis] = step == 0 ? 1 : step * dims[axis] + random.nextInt(2);
    Strides whole = Strides.rowMajor(Shape.of(source));
    Strides view =
        step == 0
            ? whole.broadcastTo(Shape.of(dims))
            : whole.slice(axis, step - 1, step, dims[axis]);
    return random.nextInt(3) == 0 ? view.reversed() : view;
  }

  private static int[] positions(Strides view) {
    return positions(view.origin(), view.dims(), view.strides());
  }

  private static int[] positions(int origin, int[] dims, int[] strides) {
    int[] positions = {origin};
    for (int axis = 0; axis < dims.length; axis++) {
      int dim = dims[axis];
      int stride = strides[axis];
      positions =
          Arrays.stream(positions)
              .flatMap(start -> IntStream.range(0, dim).map(i -> start + i * stride))
              .toArray();
    }
    return positions;
  }

  private static boolean isEvenlySpaced(int[] positions, Shape shape) {
    int[] firstSteps = Strides.rowMajor(shape).strides();
    int[] strides = Arrays.stream(firstSteps).map(i -> positions[i] - positions[0]).toArray();
    return Arrays.equals(positions, positions(positions[0], shape.toIntArray(), strides));
  }
}
