package org.isotensor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.isotensor.DType.BFLOAT16;
import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import java.util.ServiceLoader;
import org.isotensor.BackendOptions;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.BackendProvider;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks the native adapters directly, so that the core cannot make up for them. */
class NarrowStorageTest {
  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "tensorflow", "djl"})
  void everyBitPatternIsKept(String name) {
    try (Engine<?> engine = start(name)) {
      for (DType dtype : List.of(FLOAT16, BFLOAT16, INT8, UINT8)) {
        assertThat(engine.capabilities().dtypes()).contains(dtype);
        storeEveryPattern(engine, dtype);
      }
      assertThat(engine.liveAllocations()).hasValue(0);
    }
  }

  /** Only the pages that are written take memory. */
  @ParameterizedTest
  @ValueSource(strings = {"nd4j", "tensorflow", "djl"})
  void elementsAroundTwoGibibytesAreReached(String name) {
    try (Engine<?> engine = start(name)) {
      for (DType dtype : List.of(FLOAT16, BFLOAT16)) {
        storeAcrossTwoGibibytes(engine, dtype);
      }
      assertThat(engine.liveAllocations()).hasValue(0);
    }
  }

  private static <H> void storeEveryPattern(Engine<H> engine, DType dtype) {
    int side = dtype.isFloat() ? 256 : 16;
    Shape flat = Shape.of((long) side * side);
    Buffer patterns = counting(dtype, side * side);
    H handle = engine.allocate(dtype, flat);
    H square = engine.reshape(new Operand<>(handle, dtype, flat), Shape.of(side, side));
    assertThat(engine.canRewrite(handle)).isTrue();
    engine.write(handle, 0, patterns.duplicate());
    assertThat(engine.liveAllocations()).hasValue(2);

    assertThat(read(engine, square, dtype, 0, side * side)).isEqualTo(patterns);
    // Column 1 has float16's signalling NaNs, and column 129 bfloat16's.
    for (int row = 0; row < side; row++) {
      for (int column : new int[] {1, side / 2 + 1}) {
        assertThat(engine.elementAt(square, row, column))
            .isEqualTo(boxedBits(dtype, row * side + column));
      }
    }
    engine.release(square);
    engine.release(handle);
  }

  private static <H> void storeAcrossTwoGibibytes(Engine<H> engine, DType dtype) {
    H handle = engine.allocate(dtype, Shape.of(2, (1 << 29) + 1));
    long offset = (1 << 30) - 2;
    engine.write(handle, offset, counting(dtype, 4));

    assertThat(read(engine, handle, dtype, offset, 4)).isEqualTo(counting(dtype, 4));
    assertThat(engine.elementAt(handle, 1, 1 << 29)).isEqualTo((short) 3);
    engine.release(handle);
  }

  private static <H> Buffer read(Engine<H> engine, H handle, DType dtype, long offset, int count) {
    Buffer target = dtype.isFloat() ? ShortBuffer.allocate(count) : ByteBuffer.allocate(count);
    engine.read(handle, offset, target.duplicate());
    return target;
  }

  private static Buffer counting(DType dtype, int count) {
    ShortBuffer shorts = ShortBuffer.allocate(count);
    ByteBuffer bytes = ByteBuffer.allocate(count);
    for (int i = 0; i < count; i++) {
      shorts.put(i, (short) i);
      bytes.put(i, (byte) i);
    }
    return dtype.isFloat() ? shorts : bytes;
  }

  private static Number boxedBits(DType dtype, int bits) {
    return dtype.isFloat() ? (Number) (short) bits : (Number) (byte) bits;
  }

  private static Engine<?> start(String name) {
    return ServiceLoader.load(BackendProvider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(provider -> provider.name().equals(name))
        .findFirst()
        .orElseThrow()
        .create(BackendOptions.defaults());
  }
}
