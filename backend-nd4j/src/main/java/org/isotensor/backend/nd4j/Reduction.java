package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;
import org.nd4j.nativeblas.OpaqueDataBuffer;

/** ND4J's reductions, each with its {@code opNum()}. */
enum Reduction {
  SUM(0),
  MAX(1),
  MIN(2),
  ARGMAX(0),
  ARGMIN(1),
  ANY(0);

  private final int number;

  Reduction(int number) {
    this.number = number;
  }

  /** Reduces the last axis but one, which is longer than 1 unless there is a single result. */
  void run(View x, View z) {
    if (z.size() == 1) {
      whole(View.simplify(x)[0], z.reshape());
      return;
    }
    int axis = x.dims.length - 2;
    int[] longAxes = IntStream.range(0, x.dims.length).filter(i -> x.dims[i] > 1).toArray();
    long[] kept =
        Arrays.stream(longAxes).filter(i -> i != axis).mapToLong(i -> x.dims[i]).toArray();
    along(x.permute(longAxes), Arrays.binarySearch(longAxes, axis), z.reshape(kept));
  }

  private void whole(View x, View z) {
    Whole loop =
        switch (this) {
          case SUM, MAX, MIN -> OPS::execReduceSame;
          case ARGMAX, ARGMIN -> OPS::execIndexReduceScalar;
          case ANY -> OPS::execReduceBool;
        };
    try (Arguments a = Arguments.open()) {
      loop.exec(null, number, a.data(x), a.shape(x), null, null, a.data(z), a.shape(z), null);
    }
  }

  private void along(View x, int axis, View z) {
    Along loop =
        switch (this) {
          case SUM, MAX, MIN -> OPS::execReduceSame2;
          case ARGMAX, ARGMIN -> OPS::execIndexReduce;
          case ANY -> OPS::execReduceBool2;
        };
    try (Arguments a = Arguments.open()) {
      loop.exec(
          null,
          number,
          a.data(x),
          a.shape(x),
          null,
          null,
          a.data(z),
          a.shape(z),
          null,
          a.axis(axis),
          a.axisShape(),
          null);
    }
  }

  private interface Whole {
    void exec(
        @Nullable PointerPointer<?> extras,
        int number,
        OpaqueDataBuffer x,
        LongPointer xShape,
        @Nullable LongPointer xDeviceShape,
        @Nullable Pointer parameters,
        OpaqueDataBuffer z,
        LongPointer zShape,
        @Nullable LongPointer zDeviceShape);
  }

  private interface Along {
    void exec(
        @Nullable PointerPointer<?> extras,
        int number,
        OpaqueDataBuffer x,
        LongPointer xShape,
        @Nullable LongPointer xDeviceShape,
        @Nullable Pointer parameters,
        OpaqueDataBuffer z,
        LongPointer zShape,
        @Nullable LongPointer zDeviceShape,
        OpaqueDataBuffer axes,
        LongPointer axesShape,
        @Nullable LongPointer axesDeviceShape);
  }
}
