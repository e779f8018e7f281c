package org.isotensor.backend.nd4j;

import org.bytedeco.javacpp.Pointer;
import org.isotensor.BackendException;
import org.isotensor.DType;
import org.isotensor.spi.DirectElements;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.cpu.nativecpu.bindings.Nd4jCpu;
import org.nd4j.nativeblas.NativeOps;

/**
 * ND4J's native library, which starts with this class. The class {@code Nd4j} is left for the
 * application to start, with the settings and the class loader of its choice.
 */
final class Native {
  static final NativeOps OPS = start();

  private Native() {}

  static DataType type(DType dtype) {
    return switch (dtype) {
      case FLOAT32 -> DataType.FLOAT;
      case FLOAT64 -> DataType.DOUBLE;
      case INT32 -> DataType.INT32;
      case INT64 -> DataType.INT64;
      case BOOL -> DataType.BOOL;
      case FLOAT16 -> DataType.FLOAT16;
      case BFLOAT16 -> DataType.BFLOAT16;
      case INT8 -> DataType.INT8;
      case UINT8 -> DataType.UINT8;
    };
  }

  /** The fault of a kernel that gets a dtype which the SPI promises it never will. */
  static IllegalStateException noKernel(DType dtype) {
    return new IllegalStateException("nd4j: this kernel does not take " + dtype);
  }

  /** Returns a pointer that owns nothing, and that JavaCPP therefore neither tracks nor counts. */
  static Pointer pointer(long address) {
    return new Address(address);
  }

  static DirectElements elements(long address, DType dtype, long size) {
    long width = dtype.byteSize();
    return new DirectElements(
        dtype,
        size,
        (first, count) -> pointer(address + first * width).capacity(count * width).asByteBuffer());
  }

  /** Throws if this thread's last native call failed. */
  static void check() {
    if (OPS.lastErrorCode() != 0) {
      throw new BackendException("nd4j: a native call failed: " + OPS.lastErrorMessage());
    }
  }

  private static NativeOps start() {
    NativeOps ops = new Nd4jCpu();
    if (!ops.isMinimalRequirementsMet()) {
      throw new IllegalStateException(
          "this build of nd4j-native needs a newer processor; use the classifier without -avx");
    }
    return ops;
  }

  private static final class Address extends Pointer {
    Address(long value) {
      address = value;
    }

    @Override
    public int sizeof() {
      return Byte.BYTES;
    }
  }
}
