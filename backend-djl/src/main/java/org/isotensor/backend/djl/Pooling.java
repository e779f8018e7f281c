package org.isotensor.backend.djl;

import static org.isotensor.backend.djl.DjlTensor.input;

import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.Interpolation;
import org.isotensor.Shape;
import org.isotensor.spi.Operand;
import org.isotensor.spi.Pool;
import org.isotensor.spi.WindowAxis;
import org.jspecify.annotations.Nullable;

/**
 * The means of images, and the gradient of nearest pixels. The host is several times faster at
 * maxima, whose gradient PyTorch also gives to just one of several ties. It is as fast at the other
 * resizing, where PyTorch's float32 positions lose digits.
 */
interface Pooling extends DjlKernels {
  /** PyTorch adds a window's elements one by one, which in float32 is good for just so many. */
  int MOST_ADDED_IN_TURN = 128;

  /** PyTorch computes positions in 32 bits. */
  int LONGEST_STRIDE = 1 << 10;

  Script POOLING =
      new Script(
          """
          def mean(self: __torch__.Script, x: Tensor, size: List[int], stride: List[int],
              padding: List[int], ceil: bool, counted: bool) -> Tensor:
            return torch.contiguous(torch.avg_pool2d(x, size, stride, padding, ceil, counted))
          def mean_gradient(self: __torch__.Script, g: Tensor, size: List[int], stride: List[int],
              padding: List[int], ceil: bool, counted: bool, images: List[int]) -> Tensor:
            return torch.contiguous(torch.avg_pool2d_backward(
              g, torch.new_empty(g, images), size, stride, padding, ceil, counted, None))
          def plane_mean(self: __torch__.Script, x: Tensor) -> Tensor:
            return torch.contiguous(torch.mean(x, [2, 3], True))
          def plane_mean_gradient(self: __torch__.Script, g: Tensor, images: List[int]) -> Tensor:
            share = torch.div(g, torch.mul(images[2], images[3]))
            return torch.contiguous(torch.expand(share, images))
          def nearest_gradient(self: __torch__.Script, g: Tensor, images: List[int]) -> Tensor:
            return torch.contiguous(torch.upsample_nearest2d_backward(g, torch.size(g)[2:], images))
          """);

  @Override
  default @Nullable DjlTensor pool(Operand<DjlTensor> images, Pool pool, Shape result) {
    return isPlainMean(pool)
        ? scripted("mean", images, windows(pool, images.shape(), result))
        : null;
  }

  @Override
  default @Nullable DjlTensor poolGradient(
      Operand<DjlTensor> upstream, @Nullable Operand<DjlTensor> images, Pool pool, Shape result) {
    return isPlainMean(pool)
        ? scripted(
            "mean_gradient",
            upstream,
            Stream.concat(windows(pool, result, upstream.shape()), dims(result)))
        : null;
  }

  @Override
  default @Nullable DjlTensor resize(Operand<DjlTensor> images, Interpolation how, Shape result) {
    return isPlaneMean(how, result) ? scripted("plane_mean", images, Stream.of()) : null;
  }

  @Override
  default @Nullable DjlTensor resizeGradient(
      Operand<DjlTensor> upstream, Interpolation how, Shape result) {
    if (isPlaneMean(how, upstream.shape())) {
      return scripted("plane_mean_gradient", upstream, dims(result));
    }
    return how == Interpolation.NEAREST
        ? scripted("nearest_gradient", upstream, dims(result))
        : null;
  }

  private static boolean isPlaneMean(Interpolation how, Shape resized) {
    return how == Interpolation.AREA && resized.dim(2) == 1 && resized.dim(3) == 1;
  }

  private static boolean isPlainMean(Pool pool) {
    return pool.kind() != Pool.Kind.MAX
        && pool.axes().size() == 2
        && (long) pool.size().get(0) * pool.size().get(1) <= MOST_ADDED_IN_TURN
        && IntStream.range(0, 2).allMatch(i -> isPlain(pool.axes().get(i), pool.size().get(i)));
  }

  /** PyTorch pads both ends alike, and by at most half a window. */
  private static boolean isPlain(WindowAxis axis, int size) {
    return axis.before() == axis.after()
        && axis.before() <= size / 2
        && axis.stride() <= LONGEST_STRIDE;
  }

  /** Returns the arguments that describe the windows, in PyTorch's order. */
  private static Stream<Object> windows(Pool pool, Shape images, Shape pooled) {
    long[] size = pool.size().stream().mapToLong(Integer::longValue).toArray();
    long[] stride = ofAxes(pool, WindowAxis::stride);
    long[] padding = ofAxes(pool, WindowAxis::before);
    boolean overhangs =
        IntStream.range(0, 2)
            .anyMatch(
                i ->
                    (pooled.dim(2 + i) - 1) * stride[i] + size[i]
                        > images.dim(2 + i) + 2 * padding[i]);
    return Stream.of(size, stride, padding, overhangs, pool.kind() == Pool.Kind.PADDED_MEAN);
  }

  private static long[] ofAxes(Pool pool, ToIntFunction<WindowAxis> value) {
    return pool.axes().stream().mapToInt(value).asLongStream().toArray();
  }

  private static Stream<Object> dims(Shape shape) {
    return Stream.<Object>of(shape.toLongArray());
  }

  private @Nullable DjlTensor scripted(String method, Operand<DjlTensor> x, Stream<Object> rest) {
    if (!Script.IS_TESTED) {
      return null;
    }
    Object[] others = rest.toArray();
    return compute(
        x.dtype(),
        s ->
            POOLING
                .run(s, method, Stream.concat(Stream.of(input(x)), Stream.of(others)).toArray())
                .get(0));
  }
}
