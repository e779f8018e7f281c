package org.isotensor.weights;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.isotensor.weights.internal.io.ByteSource;
import org.isotensor.weights.internal.io.Chunk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sources below and above the size from which a second thread reads ahead. */
class ByteSourceTest {
  @ParameterizedTest
  @ValueSource(ints = {3, 41})
  void passesEveryPieceInOrder(int pieces) throws IOException {
    long length = (long) pieces * Chunk.BYTES - 8;
    long[] received = {0};
    ByteSource.of(length, (offset, target) -> target.putLong(offset))
        .streamTo(
            piece -> {
              assertThat(piece.getLong(0)).isEqualTo(received[0]);
              received[0] += piece.remaining();
            });
    assertThat(received[0]).isEqualTo(length);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 41})
  void aFailureOnEitherSideReachesTheCallerUnchanged(int pieces) {
    long length = (long) pieces * Chunk.BYTES;
    IOException checked = new IOException();
    RuntimeException unchecked = new IllegalStateException();
    assertThatThrownBy(
            () ->
                ByteSource.of(
                        length,
                        (offset, target) -> {
                          throw checked;
                        })
                    .streamTo(piece -> {}))
        .isSameAs(checked);
    assertThatThrownBy(
            () ->
                ByteSource.of(
                        length,
                        (offset, target) -> {
                          throw unchecked;
                        })
                    .streamTo(piece -> {}))
        .isSameAs(unchecked);
    assertThatThrownBy(
            () ->
                ByteSource.of(length, (offset, target) -> {})
                    .streamTo(
                        piece -> {
                          throw checked;
                        }))
        .isSameAs(checked);
  }

  @Test
  void anInterruptStopsALongSource() {
    ByteSource endless = ByteSource.of(1L << 60, (offset, target) -> {});
    assertThatThrownBy(() -> endless.streamTo(piece -> Thread.currentThread().interrupt()))
        .isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
