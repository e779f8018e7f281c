package org.isotensor.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import org.isotensor.DType;
import org.junit.jupiter.api.Test;

class DirectElementsTest {
  private final ByteBuffer memory = ByteBuffer.allocateDirect(12).order(ByteOrder.nativeOrder());
  private final DirectElements ints = new DirectElements(DType.INT32, 3, (first, count) -> memory);

  @Test
  void storesWhatRemainsOfABufferInNativeOrder() {
    IntBuffer bigEndian =
        ByteBuffer.allocate(12).asIntBuffer().put(new int[] {7, 8, 9}).position(1);

    ints.write(1, bigEndian.asReadOnlyBuffer());

    assertThat(memory.getInt(4)).isEqualTo(8);
    assertThat(ints.get(2)).isEqualTo(9);
  }

  @Test
  void copiesAcrossTheEndOfAWindow() {
    int window = 1 << 27;
    DirectElements large =
        new DirectElements(DType.BOOL, window + 2, (first, count) -> ByteBuffer.allocate(count));
    ByteBuffer target = ByteBuffer.allocate(4);

    large.write(window - 1, ByteBuffer.wrap(new byte[] {1, 0, 1}));
    large.read(window - 2, target);

    assertThat(target.array()).containsExactly(0, 1, 0, 1);
    assertThat(large.windows()).extracting(Buffer::remaining).containsExactly(window, 2);
  }

  @Test
  void refusesARangeOutsideTheMemoryBeforeCopying() {
    assertThatIndexOutOfBoundsException()
        .isThrownBy(() -> ints.write(2, IntBuffer.wrap(new int[] {1, 1})));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> ints.read(-1, IntBuffer.allocate(1)));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> ints.get(1L << 59));
    assertThat(ints.get(2)).isEqualTo(0);
  }

  @Test
  void refusesABadSizeOrMapping() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new DirectElements(DType.INT32, -1, (first, count) -> memory))
        .withMessageContaining("size is -1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new DirectElements(DType.INT64, 3, (first, count) -> memory))
        .withMessageContaining("gave 12 bytes for 3 of int64, expected 24");
  }
}
