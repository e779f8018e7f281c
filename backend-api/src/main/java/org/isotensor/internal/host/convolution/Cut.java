package org.isotensor.internal.host.convolution;

import java.util.function.Consumer;
import org.isotensor.internal.host.elements.Elements;

/** A range in parts of {@code step} indices, of which the last may be shorter. */
record Cut(Range whole, int step) {
  static Cut of(int length, int step) {
    return new Cut(new Range(0, length), step);
  }

  /** Cuts a length into about so many equal parts, each a multiple of {@code unit}. */
  static Cut into(int length, int parts, int unit) {
    return of(length, Elements.ceilDiv(Elements.ceilDiv(length, parts), unit) * unit);
  }

  int count() {
    return Elements.ceilDiv(whole.count(), step);
  }

  Range get(int index) {
    int done = index * step;
    return new Range(whole.start() + done, Math.min(step, whole.count() - done));
  }

  void forEach(Consumer<Range> action) {
    for (int i = 0; i < count(); i++) {
      action.accept(get(i));
    }
  }
}
