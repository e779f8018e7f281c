package org.isotensor.tck.internal.compute;

import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.tck.internal.compute.reference.Images;
import org.isotensor.tck.internal.compute.reference.Matmul;
import org.isotensor.tck.internal.compute.reference.Movement;

/** The matrix product and the methods that slide a window, each paired with its reference. */
public final class ProductOps {
  public static final Op MATMUL = Op.ofTwo("matmul", Tensor::matmul, Matmul::of);

  public static final Op LINEAR =
      Op.ofTwo("linear", Tensor::linear, (x, w) -> Matmul.of(x, Movement.transpose(w)));

  public static final Op LINEAR_WITH_BIAS =
      new Op(
          "linear",
          "",
          t -> t.get(0).linear(t.get(1), t.get(2)),
          x -> Matmul.linear(x.get(0), x.get(1), x.get(2)));

  private ProductOps() {}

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
