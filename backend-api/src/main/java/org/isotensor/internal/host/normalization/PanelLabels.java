package org.isotensor.internal.host.normalization;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Axis;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;

/**
 * The labels of a {@link Panel}'s lines.
 *
 * @param all a class for each line of the tensor, or -1 if it is ignored
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record PanelLabels(Panel panel, int[] all) {
  /** Changes what lies from {@code from} to {@code to} in one line, counted along that line. */
  @FunctionalInterface
  private interface LineEdit {
    /** The line's element i is at {@code origin + i * inner} of the tile. */
    void apply(int label, int from, int to, Object tile, int origin);
  }

  int of(int line) {
    return all[panel.firstLine() + line];
  }

  /** Returns a view of the panel that is 1 at each label, and 0 elsewhere. */
  Elements oneHot(DType dtype) {
    Object one = PrimitiveArrays.of(dtype, 1);
    int inner = panel.own().inner();
    return edited(
        panel.constant(dtype, 0),
        (label, from, to, tile, origin) -> {
          if (label >= from && label < to) {
            PrimitiveArrays.copy(one, 0, tile, origin + label * inner, 1);
          }
        });
  }

  /** Returns a view in which the ignored lines are 0. */
  Elements blanked(Elements values) {
    Object zero = PrimitiveArrays.of(values.dtype(), 0);
    int inner = panel.own().inner();
    return edited(
        values,
        (label, from, to, tile, origin) -> {
          int run = inner == 1 ? to - from : 1;
          for (int i = from; label < 0 && i < to; i += run) {
            PrimitiveArrays.copy(zero, 0, 0, tile, origin + i * inner, run);
          }
        });
  }

  private Elements edited(Elements values, LineEdit edit) {
    Axis axis = panel.own();
    int inner = axis.inner();
    int slab = axis.offset(1, 0);
    return new Elements(values.dtype(), values.size()) {
      @Override
      public void read(int offset, Object tile, int at, int count) {
        values.read(offset, tile, at, count);
        for (int outer = offset / slab; outer <= (offset + count - 1) / slab; outer++) {
          for (int column = 0; column < inner; column++) {
            int start = outer * slab + column - offset;
            int from = Math.max(0, -Math.floorDiv(start, inner));
            int to = Math.min(axis.length(), -Math.floorDiv(start - count, inner));
            edit.apply(PanelLabels.this.of(outer * inner + column), from, to, tile, at + start);
          }
        }
      }
    };
  }
}
