package org.isotensor.init;

import java.util.Arrays;
import java.util.Objects;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;

/**
 * A uniformly random matrix with orthonormal rows or columns, whichever are fewer. It is computed
 * in plain Java, because the engines' matrix kernels round differently.
 */
record Orthogonal(double gain, KernelLayout layout) implements Initializer {
  private static final String NAME = "orthogonal";

  Orthogonal {
    Arguments.require(Double.isFinite(gain), NAME, "gain", gain, "a finite number");
    Objects.requireNonNull(layout, NAME + ": layout is null");
  }

  @Override
  public Tensor create(Backend backend, Shape shape, DType dtype, Seed seed) {
    Arguments.check(NAME, backend, shape, dtype, seed, Region.all(shape));
    check(shape, dtype);
    if (shape.size() == 0) {
      return backend.constant(0, shape, dtype);
    }
    long rows = layout == KernelLayout.IN_OUT ? shape.size() / shape.dim(-1) : shape.dim(0);
    long columns = shape.size() / rows;
    Shape vectors = Shape.of(Math.min(rows, columns), Math.max(rows, columns));
    try (Scope scope = backend.scope()) {
      double[] values = normals(backend, vectors, dtype, seed);
      orthonormalize(values, (int) vectors.dim(1));
      Tensor matrix = scaled(backend, values, vectors, dtype);
      return scope.keep((rows > columns ? matrix.transpose() : matrix).reshape(shape));
    }
  }

  @Override
  public void check(Shape shape, DType dtype) {
    Arguments.requireFloats(NAME, dtype);
    Arguments.require(shape.rank() >= 2, NAME, "shape", shape, "rank 2 or more");
    Arguments.require(
        Math.abs(gain) <= dtype.largestFinite(),
        NAME,
        "gain",
        gain,
        "a number that is finite in " + dtype);
  }

  /** A 16-bit matrix is the float32 one, rounded. */
  private static double[] normals(Backend backend, Shape shape, DType dtype, Seed seed) {
    DType drawnIn =
        switch (dtype) {
          case FLOAT16, BFLOAT16 -> DType.FLOAT32;
          default -> dtype;
        };
    try (Tensor drawn = backend.random(Distribution.normal(0, 1), shape, drawnIn, seed)) {
      return drawn.toDoubleArray();
    }
  }

  private Tensor scaled(Backend backend, double[] values, Shape shape, DType dtype) {
    Arrays.setAll(values, i -> values[i] * gain);
    if (dtype == DType.FLOAT64) {
      return backend.tensor(values, shape);
    }
    float[] rounded = new float[values.length];
    for (int i = 0; i < values.length; i++) {
      rounded[i] = (float) values[i];
    }
    return backend.tensorAs(rounded, shape, dtype);
  }

  /**
   * Modified Gram-Schmidt on the rows; a second pass removes what cancellation left of the first.
   */
  private static void orthonormalize(double[] matrix, int length) {
    for (int row = 0; row < matrix.length; row += length) {
      for (int pass = 0; pass < 2; pass++) {
        for (int earlier = 0; earlier < row; earlier += length) {
          double projection = dot(matrix, row, earlier, length);
          for (int i = 0; i < length; i++) {
            matrix[row + i] -= projection * matrix[earlier + i];
          }
        }
      }
      double norm = Math.sqrt(dot(matrix, row, row, length));
      for (int i = 0; i < length; i++) {
        matrix[row + i] /= norm;
      }
    }
  }

  private static double dot(double[] matrix, int first, int second, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += matrix[first + i] * matrix[second + i];
    }
    return sum;
  }
}
