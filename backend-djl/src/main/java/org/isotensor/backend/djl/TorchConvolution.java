package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.jni.JniUtils;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.ConvolutionGeometry;
import org.isotensor.spi.WindowAxis;

/**
 * A convolution in PyTorch's terms. It pads both ends of an axis alike, so what one end has more is
 * added to a copy of the images.
 */
record TorchConvolution(Shape images, Shape kernel, Shape maps, ConvolutionGeometry geometry) {
  /** The most elements that may be unfolded at once. */
  private static final long MOST_UNFOLDED = 1 << 20;

  /** oneDNN counts in 32 bits, and is not built for windows that dwarf their images. */
  private static final int LARGEST_ARGUMENT = 1 << 12;

  /** The product with a smaller plane is too thin to be fast. */
  private static final int LEAST_PIXELS = 64;

  /** The backward kernel reads only the shape of the operand whose gradient it gives. */
  private static final Script SCRIPT =
      new Script(
          """
          def pad(self: __torch__.Script, x: Tensor, ends: List[int]) -> Tensor:
            return torch.constant_pad_nd(x, ends, 0.)
          def images(self: __torch__.Script, g: Tensor, w: Tensor, size: List[int], stride: List[int], padding: List[int], dilation: List[int], groups: int) -> Tensor:
            x, _w, _b = torch.convolution_backward(g, torch.new_empty(g, size), w, None, stride, padding, dilation, False, [0], groups, [True, False, False])
            return x
          def kernel(self: __torch__.Script, g: Tensor, x: Tensor, size: List[int], stride: List[int], padding: List[int], dilation: List[int], groups: int) -> Tensor:
            _x, w, _b = torch.convolution_backward(g, x, torch.new_empty(g, size), None, stride, padding, dilation, False, [0], groups, [False, True, False])
            return w
          def pointwise(self: __torch__.Script, w: Tensor, x: Tensor, turned: bool) -> Tensor:
            matrix = torch.flatten(w, 1)
            return torch.matmul(torch.t(matrix) if turned else matrix, torch.flatten(x, 2))
          def pointwiseKernel(self: __torch__.Script, g: Tensor, x: Tensor) -> Tensor:
            return torch.sum(torch.bmm(torch.flatten(g, 2), torch.transpose(torch.flatten(x, 2), 1, 2)), [0])
          def product(self: __torch__.Script, g: Tensor, x: Tensor, taps: List[int], stride: List[int], padding: List[int], dilation: List[int]) -> Tensor:
            rows = torch.flatten(torch.transpose(g, 0, 1), 1)
            columns = torch.flatten(torch.transpose(torch.im2col(x, taps, dilation, padding, stride), 0, 1), 1)
            return torch.mm(rows, torch.t(columns))
          """);

  /** Says whether PyTorch computes it safely, and without unfolding a large batch. */
  boolean suits(DType dtype) {
    for (int i = 0; i < geometry.axes().size(); i++) {
      WindowAxis axis = geometry.axes().get(i);
      int padding = Math.max(axis.before(), axis.after());
      if (Math.max(padding, Math.max(axis.stride(), axis.dilation())) > LARGEST_ARGUMENT
          || Math.abs(axis.before() - axis.after()) > images.dim(2 + i)) {
        return false;
      }
    }
    boolean mayMissOneDnn =
        dtype != DType.FLOAT32 || (taps() > 1 && kernel.dim(-1) * kernel.dim(-2) == 1);
    return !mayMissOneDnn || isPointwise() || unfolded() <= MOST_UNFOLDED;
  }

  /** oneDNN has no fast gradient for a kernel in groups whose window is larger than the images. */
  boolean hasFastKernelGradient() {
    return geometry.groups() == 1 || pixels() >= taps();
  }

  /** Says whether each position reads just its own pixel. */
  boolean isPointwise() {
    return taps() == 1
        && !geometry.isPadded()
        && geometry.axes().stream().allMatch(axis -> axis.stride() == 1);
  }

  PtNDArray maps(Steps s, PtNDArray x, PtNDArray w) {
    if (isBatchOfProducts()) {
      return SCRIPT.run(s, "pointwise", w, x, false).get(0);
    }
    return JniUtils.convolution(
        pad(s, x, 1),
        w,
        null,
        new ai.djl.ndarray.types.Shape(each(WindowAxis::stride)),
        new ai.djl.ndarray.types.Shape(each(TorchConvolution::evenPadding)),
        new ai.djl.ndarray.types.Shape(each(WindowAxis::dilation)),
        geometry.groups());
  }

  PtNDArray images(Steps s, PtNDArray upstream, PtNDArray w) {
    if (isBatchOfProducts()) {
      return SCRIPT.run(s, "pointwise", w, upstream, true).get(0);
    }
    long[] padded = images.toLongArray();
    long[] more = each(axis -> Math.abs(axis.before() - axis.after()));
    for (int i = 0; i < more.length; i++) {
      padded[2 + i] += more[i];
    }
    return pad(s, backward(s, "images", upstream, w, padded), -1);
  }

  PtNDArray kernel(Steps s, PtNDArray x, PtNDArray upstream) {
    if (isBatchOfProducts()) {
      return SCRIPT.run(s, "pointwiseKernel", upstream, x).get(0);
    }
    if (!hasFewPositions()) {
      return backward(s, "kernel", upstream, pad(s, x, 1), kernel.toLongArray());
    }
    long[] taps = {kernel.dim(2), kernel.dim(3)};
    long[] padding = each(TorchConvolution::evenPadding);
    return SCRIPT
        .run(
            s,
            "product",
            upstream,
            pad(s, x, 1),
            taps,
            each(WindowAxis::stride),
            padding,
            each(WindowAxis::dilation))
        .get(0);
  }

  /**
   * Says whether the unfolded images are one small block, and smaller than the kernel. oneDNN would
   * then spend most of its time on copies of the kernel's gradient, so a product is faster.
   */
  private boolean hasFewPositions() {
    return images.rank() == 4
        && geometry.groups() == 1
        && taps() > 1
        && unfolded() <= Math.min(MOST_UNFOLDED, kernel.size());
  }

  /**
   * A product for each image spares oneDNN's copies to its own layout. It needs planes so large
   * that the kernel's gradients for all images take no more memory than an operand.
   */
  private boolean isBatchOfProducts() {
    return isPointwise()
        && geometry.groups() == 1
        && pixels() >= Math.max(LEAST_PIXELS, Math.min(kernel.dim(0), kernel.dim(1)));
  }

  private long pixels() {
    return images.size() / images.dim(0) / images.dim(1);
  }

  private double unfolded() {
    return (double) maps.size() / maps.dim(1) * images.dim(1) * taps();
  }

  private PtNDArray backward(
      Steps s, String method, PtNDArray upstream, PtNDArray other, long[] size) {
    long[] padding = each(TorchConvolution::evenPadding);
    long[] stride = each(WindowAxis::stride);
    long[] dilation = each(WindowAxis::dilation);
    return SCRIPT
        .run(s, method, upstream, other, size, stride, padding, dilation, geometry.groups())
        .get(0);
  }

  /** Adds the uneven part of the padding, or with a sign of -1, cuts it off. */
  private PtNDArray pad(Steps s, PtNDArray x, int sign) {
    long[] ends = new long[2 * geometry.axes().size()];
    for (int i = 0; i < geometry.axes().size(); i++) {
      WindowAxis axis = geometry.axes().get(i);
      ends[ends.length - 2 * i - 2] = sign * (axis.before() - evenPadding(axis));
      ends[ends.length - 2 * i - 1] = sign * (axis.after() - evenPadding(axis));
    }
    return Arrays.stream(ends).allMatch(end -> end == 0) ? x : SCRIPT.run(s, "pad", x, ends).get(0);
  }

  private long taps() {
    return kernel.size() / kernel.dim(0) / kernel.dim(1);
  }

  private long[] each(ToLongFunction<WindowAxis> value) {
    return geometry.axes().stream().mapToLong(value).toArray();
  }

  private static long evenPadding(WindowAxis axis) {
    return Math.min(axis.before(), axis.after());
  }
}
