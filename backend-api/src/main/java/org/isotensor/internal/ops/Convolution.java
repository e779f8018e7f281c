package org.isotensor.internal.ops;

import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.Window;
import org.isotensor.internal.runtime.Launch;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.ConvolutionShapes;
import org.isotensor.internal.transfer.Constants;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;
import org.isotensor.spi.WindowAxis;
import org.jspecify.annotations.Nullable;

/**
 * The three kernels of one convolution. Each is linear in both its operands, and has the other two
 * as its derivatives, so no derivative of any order unfolds an image.
 */
final class Convolution {
  private final String op;
  private final ConvolutionShapes given;
  private final ConvolutionShapes seen;

  Convolution(String op, ConvolutionShapes shapes) {
    this.op = op;
    this.given = shapes;
    this.seen = shapes.forKernels();
  }

  Value maps(Tensor images, Tensor kernel) {
    return run(images, seen.images(), kernel, seen.kernel(), given.maps(), seen.maps(), this::offer)
        .derive(images, kernel, this::inputGradient)
        .derive(kernel, images, (g, x) -> kernelGradient(x, g));
  }

  Value inputGradient(Tensor maps, Tensor kernel) {
    Launch.BinaryKernel call =
        (kernels, y, w) -> kernels.convolutionInputGradient(y, w, seen.geometry(), seen.images());
    return run(maps, seen.maps(), kernel, seen.kernel(), given.images(), seen.images(), call)
        .derive(maps, kernel, this::maps)
        .derive(kernel, maps, this::kernelGradient);
  }

  Value kernelGradient(Tensor images, Tensor maps) {
    Launch.BinaryKernel call =
        (kernels, x, y) -> kernels.convolutionKernelGradient(x, y, seen.geometry(), seen.kernel());
    return run(images, seen.images(), maps, seen.maps(), given.kernel(), seen.kernel(), call)
        .derive(images, maps, (g, y) -> inputGradient(y, g))
        .derive(maps, images, (g, x) -> maps(x, g));
  }

  private Value run(
      Tensor a,
      Shape aSeenAs,
      Tensor b,
      Shape bSeenAs,
      Shape shape,
      Shape stored,
      Launch.BinaryKernel call) {
    Value first = Value.of(a);
    return aSeenAs.size() == 0 || bSeenAs.size() == 0
        ? Constants.zeros(first.core, op, a.dtype(), shape)
        : Launch.like(first, op, shape, stored).run(first, aSeenAs, Value.of(b), bSeenAs, call);
  }

  private @Nullable Object offer(
      Kernels<Object> kernels, Operand<Object> images, Operand<Object> kernel) {
    Window window = asWindow();
    Object maps = window == null ? null : kernels.conv2d(images, kernel, window, seen.maps());
    return maps != null ? maps : kernels.convolution(images, kernel, seen.geometry(), seen.maps());
  }

  /** Returns null if no window says all that the geometry does. */
  private @Nullable Window asWindow() {
    WindowAxis y = seen.geometry().axes().get(0);
    WindowAxis x = seen.geometry().axes().get(1);
    if (seen.geometry().axes().size() > 2
        || seen.geometry().groups() > 1
        || y.before() != y.after()
        || x.before() != x.after()) {
      return null;
    }
    return Window.of((int) seen.kernel().dim(2), (int) seen.kernel().dim(3))
        .stride(y.stride(), x.stride())
        .padding(y.before(), x.before())
        .dilation(y.dilation(), x.dilation());
  }
}
