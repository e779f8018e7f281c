package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import java.util.List;
import java.util.Objects;
import org.bytedeco.javacpp.LongPointer;
import org.jspecify.annotations.Nullable;
import org.nd4j.nativeblas.OpaqueDataBuffer;

/**
 * ND4J's functions of two elements, each with its {@code opNum()} for two arrays and for an array
 * and a scalar. {@link #MAX} and {@link #MIN} give the second if either is NaN.
 */
enum Pairwise {
  ADD(0, 0, "add"),
  SUB(6, 1, "subtract"),
  MUL(3, 2, "multiply"),
  DIV(2, 3, "divide"),
  SECOND(1, 14, null),
  POW(4, 31, null),
  MAX(7, 6, null),
  MIN(8, 13, null),
  FMOD(15, 18, null),
  ATAN2(16, 26, null),
  EQ(0),
  GT(1),
  GE(4),
  NE(6),
  AND(7),
  OR(8);

  /** The named op that does the same and broadcasts, where ND4J has a sound one. */
  private final @Nullable String broadcasting;

  final boolean isTest;
  private final int number;
  private final int scalarNumber;

  Pairwise(int number, int scalarNumber, @Nullable String broadcasting) {
    this.number = number;
    this.scalarNumber = scalarNumber;
    this.broadcasting = broadcasting;
    this.isTest = false;
  }

  Pairwise(int testNumber) {
    this.number = testNumber;
    this.scalarNumber = testNumber;
    this.broadcasting = null;
    this.isTest = true;
  }

  boolean broadcasts(ShapeRecords records, View x, View y) {
    return broadcasting != null && records.admit(broadcasting, x, y);
  }

  /** Takes dense views that broadcast to {@code z}, if this function {@link #broadcasts} them. */
  void broadcast(View x, View y, View z) {
    View[] simple = View.simplify(x.broadcast(z.dims), y.broadcast(z.dims), z);
    List<View> inputs = List.of(simple[0].unrepeated(), simple[1].unrepeated());
    NamedOp.run(Objects.requireNonNull(broadcasting), inputs, simple[2]);
  }

  /** Takes dense views of one size, except that {@code y} may be a single element. */
  void run(View x, View y, View z) {
    try (Arguments a = Arguments.open()) {
      OpaqueDataBuffer xData = a.data(x);
      OpaqueDataBuffer yData = a.data(y);
      OpaqueDataBuffer zData = a.data(z);
      LongPointer xShape = a.shape(x.flat());
      LongPointer zShape = a.shape(z.flat());
      if (y.size() == 1) {
        LongPointer yShape = a.shape(y.reshape());
        if (isTest) {
          OPS.execScalarBool(
              null,
              scalarNumber,
              xData,
              xShape,
              null,
              zData,
              zShape,
              null,
              yData,
              yShape,
              null,
              null);
        } else {
          OPS.execScalar(
              null,
              scalarNumber,
              xData,
              xShape,
              null,
              zData,
              zShape,
              null,
              yData,
              yShape,
              null,
              null);
        }
      } else if (isTest) {
        OPS.execPairwiseTransformBool(
            null, number, xData, xShape, null, yData, xShape, null, zData, zShape, null, null);
      } else {
        OPS.execPairwiseTransform(
            null, number, xData, xShape, null, yData, xShape, null, zData, zShape, null, null);
      }
    }
  }
}
