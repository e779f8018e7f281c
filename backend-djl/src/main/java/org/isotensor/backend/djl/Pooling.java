package org.isotensor.backend.djl;

import ai.djl.pytorch.jni.JniUtils;
import org.isotensor.Shape;
import org.isotensor.Window;
import org.isotensor.spi.Operand;

/** Pooling and resizing. */
interface Pooling extends Windows {
  @Override
  default DjlTensor maxPool2d(Operand<DjlTensor> images, Window window, Shape result) {
    return overImages(
        images,
        result,
        x ->
            JniUtils.maxPool(
                x, Windows.size(window), Windows.stride(window), Windows.pair(0, 0), false));
  }

  @Override
  default DjlTensor avgPool2d(Operand<DjlTensor> images, Window window, Shape result) {
    return overImages(
        images,
        result,
        x ->
            JniUtils.avgPool(
                x, Windows.size(window), Windows.stride(window), Windows.pair(0, 0), false, true));
  }
}
