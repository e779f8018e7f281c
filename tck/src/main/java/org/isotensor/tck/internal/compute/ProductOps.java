package org.isotensor.tck.internal.compute;

import java.util.List;
import java.util.function.UnaryOperator;
import org.isotensor.Backend;
import org.isotensor.Scope;
import org.isotensor.Shape;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Matmul;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The matrix product and the methods that slide a window, each paired with its reference. */
public final class ProductOps {
  public static final Op MATMUL = Op.ofTwo("matmul", Tensor::matmul, Matmul::of);

  private ProductOps() {}

  /**
   * Returns the product of two matrices, or equal batches of them, with the left or else the right
   * one transposed. No method computes it, but it is the gradient of {@code matmul}.
   */
  public static Op transposedMatmul(boolean left) {
    return Op.ofTwo(
            "gradient of matmul",
            (a, b) ->
                left
                    ? pullBack(b, a::matmul, a.shape().dim(-1), b.shape().dim(-1))
                    : pullBack(a, x -> x.matmul(b), a.shape().dim(-2), b.shape().dim(-2)),
            (a, b) -> left ? Matmul.of(swapped(a), b) : Matmul.of(a, swapped(b)))
        .given(left ? "left transposed" : "right transposed");
  }

  /** Sends {@code upstream} itself back through a linear function of matrices of this size. */
  private static Tensor pullBack(
      Tensor upstream, UnaryOperator<Tensor> function, long rows, long columns) {
    Backend k = upstream.backend();
    long[] dims = upstream.shape().toLongArray();
    dims[dims.length - 2] = rows;
    dims[dims.length - 1] = columns;
    try (Scope scope = k.scope();
        Tape tape = k.tape()) {
      Tensor x = k.constant(0, Shape.of(dims), upstream.dtype());
      tape.watch(x);
      Tensor loss =
          k.customGradient(
              List.of(function.apply(x)),
              () -> x.scalarLike(0),
              (gradient, inputs, output) -> List.of(upstream));
      return scope.keep(tape.gradient(loss, x));
    }
  }

  private static Dense swapped(Dense x) {
    return Movement.transpose(x, Dims.splice(Dims.allAxes(x.rank()), x.rank() - 2, 2, -1, -2));
  }

  public static Op im2col(Window window) {
    return Op.copying("im2col", x -> x.im2col(window), x -> Images.im2col(x, window)).given(window);
  }

  public static Op col2im(int height, int width, Window window) {
    return Op.of(
            "col2im",
            x -> x.col2im(height, width, window),
            x -> Images.col2im(x, height, width, window))
        .given(height, width, window);
  }

  public static Op conv2d(Window window) {
    return Op.ofTwo("conv2d", (x, w) -> x.conv2d(w, window), (x, w) -> Images.conv2d(x, w, window))
        .given(window);
  }

  public static Op conv2d(int stride, int padding, int dilation) {
    return Op.ofTwo(
            "conv2d",
            (x, w) -> x.conv2d(w, stride, padding, dilation),
            (x, w) ->
                Images.conv2d(
                    x,
                    w,
                    Window.of(w.dim(2), w.dim(3))
                        .stride(stride)
                        .padding(padding)
                        .dilation(dilation)))
        .given(stride, padding, dilation);
  }

  public static Op maxPool2d(Window window) {
    return Op.of("maxPool2d", x -> x.maxPool2d(window), x -> Images.maxPool2d(x, window))
        .given(window);
  }

  public static Op avgPool2d(Window window) {
    return Op.of("avgPool2d", x -> x.avgPool2d(window), x -> Images.avgPool2d(x, window))
        .given(window);
  }
}
