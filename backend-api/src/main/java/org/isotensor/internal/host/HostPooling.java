package org.isotensor.internal.host;

import java.util.Objects;
import org.isotensor.Interpolation;
import org.isotensor.Shape;
import org.isotensor.internal.host.pooling.Blending;
import org.isotensor.internal.host.pooling.MaxPooling;
import org.isotensor.internal.host.pooling.Nearest;
import org.isotensor.internal.host.pooling.Planes;
import org.isotensor.spi.Operand;
import org.isotensor.spi.Pool;
import org.jspecify.annotations.Nullable;

/** The host kernels of pooling and resizing. */
public interface HostPooling<H> extends HostFamily<H> {
  @Override
  default H pool(Operand<H> images, Pool pool, Shape result) {
    Planes planes = Planes.pooled(workers(), images.shape(), pool, result);
    return create(
        images.dtype(),
        result,
        out -> {
          if (pool.kind() == Pool.Kind.MAX) {
            new MaxPooling(planes).maxima(elements(images), out);
          } else {
            new Blending(planes).gather(elements(images), out);
          }
        });
  }

  @Override
  default H poolGradient(
      Operand<H> upstream, @Nullable Operand<H> images, Pool pool, Shape result) {
    Planes planes = Planes.pooled(workers(), result, pool, upstream.shape());
    return create(
        upstream.dtype(),
        result,
        out -> {
          if (pool.kind() == Pool.Kind.MAX) {
            new MaxPooling(planes)
                .spread(elements(upstream), elements(Objects.requireNonNull(images)), out);
          } else {
            new Blending(planes).spread(elements(upstream), out);
          }
        });
  }

  /** Averages the pixels of each window at which {@code guide} is largest. */
  default H meanAtMaxima(Operand<H> images, Operand<H> guide, Pool pool, Shape result) {
    MaxPooling pooling = new MaxPooling(Planes.pooled(workers(), images.shape(), pool, result));
    return create(
        images.dtype(), result, out -> pooling.gather(elements(images), elements(guide), out));
  }

  @Override
  default H resize(Operand<H> images, Interpolation interpolation, Shape result) {
    Planes planes = Planes.resized(workers(), images.shape(), interpolation, result);
    return create(
        images.dtype(),
        result,
        out -> {
          if (interpolation == Interpolation.NEAREST) {
            Nearest.copy(planes, elements(images), out);
          } else {
            new Blending(planes).gather(elements(images), out);
          }
        });
  }

  @Override
  default H resizeGradient(Operand<H> upstream, Interpolation interpolation, Shape result) {
    Planes planes = Planes.resized(workers(), result, interpolation, upstream.shape());
    return create(
        upstream.dtype(), result, out -> new Blending(planes).spread(elements(upstream), out));
  }
}
