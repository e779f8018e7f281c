package org.isotensor.internal.host;

import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.window.Pooling;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/** The host kernels of pooling and resizing. */
public interface HostPooling<H> extends HostFamily<H> {
  @Override
  default H maxPool2d(Operand<H> images, Window window, Shape result) {
    Pooling pooling = new Pooling(images.shape(), window);
    return create(images.dtype(), result, out -> pooling.maximum(workers(), elements(images), out));
  }

  @Override
  default H avgPool2d(Operand<H> images, Window window, Shape result) {
    return pool(images, null, window, result);
  }

  /** Averages the pixels of each window at which {@code guide} is largest, or without one, all. */
  default H pool(Operand<H> images, @Nullable Operand<H> guide, Window window, Shape result) {
    Pooling pooling = new Pooling(images.shape(), window);
    Elements guiding = guide == null ? null : elements(guide);
    return create(
        images.dtype(), result, out -> pooling.average(workers(), elements(images), guiding, out));
  }

  /** The adjoint of {@link #pool}. */
  default H unpool(Operand<H> pooled, @Nullable Operand<H> guide, Window window, Shape result) {
    Pooling pooling = new Pooling(result, window);
    Elements guiding = guide == null ? null : elements(guide);
    return create(
        pooled.dtype(), result, out -> pooling.spread(workers(), elements(pooled), guiding, out));
  }
}
