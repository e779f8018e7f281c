package org.isotensor.internal.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.parallel.Workers;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Kernels;
import org.isotensor.spi.Operand;

/** What the families of kernels, which {@link HostKernels} joins, have in common. */
public interface HostFamily<H> extends Kernels<H> {
  ViewKernels<H> onViews();

  default Workers workers() {
    return onViews().workers();
  }

  default Elements elements(Operand<H> x) {
    return Elements.of(onViews().engine(), x);
  }

  /** Returns a new handle, which {@code writer} fills. */
  default H create(DType dtype, Shape shape, Consumer<Elements> writer) {
    return onViews().create(dtype, shape, writer);
  }

  /**
   * Returns a new handle for each shape, which {@code writer} fills together; or if it fails, none.
   */
  default List<H> createAll(DType dtype, List<Shape> shapes, Consumer<List<Elements>> writer) {
    Engine<H> engine = onViews().engine();
    List<H> handles = new ArrayList<>(shapes.size());
    List<Elements> targets = new ArrayList<>(shapes.size());
    try {
      for (Shape shape : shapes) {
        H handle = engine.allocate(dtype, shape);
        handles.add(handle);
        targets.add(elements(new Operand<>(handle, dtype, shape)));
      }
      writer.accept(targets);
      return handles;
    } catch (RuntimeException | Error e) {
      handles.forEach(engine::release);
      throw e;
    }
  }
}
