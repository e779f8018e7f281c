package org.isotensor.backend.nd4j;

import static org.isotensor.backend.nd4j.Native.OPS;

import org.bytedeco.javacpp.LongPointer;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.javacpp.PointerPointer;
import org.jspecify.annotations.Nullable;
import org.nd4j.nativeblas.OpaqueDataBuffer;

/** ND4J's functions of one element, each with the {@code opNum()} of its class in ND4J. */
enum Transform {
  ASSIGN(OPS::execTransformAny, 0),
  NOT(OPS::execTransformBool, 7),
  SQRT(OPS::execTransformFloat, 1),
  RSQRT(OPS::execTransformFloat, 3),
  ABS(OPS::execTransformSame, 0),
  SIGN(OPS::execTransformSame, 1),
  NEG(OPS::execTransformSame, 3),
  SQUARE(OPS::execTransformSame, 12),
  CEIL(OPS::execTransformSame, 17),
  FLOOR(OPS::execTransformSame, 18),
  COS(OPS::execTransformStrict, 22),
  EXP(OPS::execTransformStrict, 23),
  LOG(OPS::execTransformStrict, 24),
  SIGMOID(OPS::execTransformStrict, 26),
  SIN(OPS::execTransformStrict, 27),
  TANH(OPS::execTransformStrict, 29),
  ACOS(OPS::execTransformStrict, 30),
  ASIN(OPS::execTransformStrict, 31),
  ATAN(OPS::execTransformStrict, 32),
  SINH(OPS::execTransformStrict, 39),
  COSH(OPS::execTransformStrict, 40),
  TAN(OPS::execTransformStrict, 41),
  ERF(OPS::execTransformStrict, 45),
  ACOSH(OPS::execTransformStrict, 46),
  RINT(OPS::execTransformStrict, 48),
  ERFC(OPS::execTransformStrict, 50);

  @SuppressWarnings("ImmutableEnumChecker") // A method reference, without state.
  private final Family family;

  private final int number;

  Transform(Family family, int number) {
    this.family = family;
    this.number = number;
  }

  /** Takes views of one shape, with any strides. */
  void run(View x, View z) {
    View[] simple = View.simplify(x, z);
    try (Arguments a = Arguments.open()) {
      family.exec(
          null,
          number,
          a.data(x),
          a.shape(simple[0]),
          null,
          a.data(z),
          a.shape(simple[1]),
          null,
          null);
    }
  }

  private interface Family {
    void exec(
        @Nullable PointerPointer<?> extras,
        int number,
        OpaqueDataBuffer x,
        LongPointer xShape,
        @Nullable LongPointer xDeviceShape,
        OpaqueDataBuffer z,
        LongPointer zShape,
        @Nullable LongPointer zDeviceShape,
        @Nullable Pointer parameters);
  }
}
