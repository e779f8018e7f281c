package org.isotensor.internal.trace;

import static org.isotensor.internal.trace.Tracer.OP;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.internal.host.ViewKernels;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.fused.Program;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Place;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Strides;
import org.isotensor.spi.Operand;

/**
 * One run of a program on the engine's memory. Nothing here is recorded.
 *
 * @param shape that of every result, to which the inputs broadcast
 */
record FusedLaunch(Core core, Program program, Shape shape) {
  /** Either all the results come into being, or none. */
  List<Tensor> run(IntFunction<Tensor> tensorAt, Number[] scalars) {
    List<Reservation> rooms = new ArrayList<>(program.results().size());
    try {
      for (Program.Result result : program.results()) {
        rooms.add(new Reservation(core, OP, result.dtype(), shape));
      }
      if (shape.size() > 0) {
        fill(rooms, tensorAt, scalars);
      }
      Tensor[] results = new Tensor[rooms.size()];
      for (int i = 0; i < results.length; i++) {
        results[i] = rooms.get(i).take(shape);
      }
      return List.of(results);
    } finally {
      rooms.forEach(Reservation::close);
    }
  }

  private void fill(List<Reservation> rooms, IntFunction<Tensor> tensorAt, Number[] scalars) {
    try (Pins pins = new Pins(core, OP)) {
      List<Integer> read = program.inputs();
      Elements[] inputs = new Elements[read.isEmpty() ? 0 : read.get(read.size() - 1) + 1];
      for (int position : read) {
        inputs[position] = spread(pins, Value.of(tensorAt.apply(position)));
      }
      Elements[] outputs = new Elements[rooms.size()];
      for (int i = 0; i < outputs.length; i++) {
        outputs[i] = whole(rooms.get(i).allocate(), program.results().get(i).dtype());
      }
      program.run(core.workers, inputs, scalars, outputs);
    }
  }

  /** Returns a tensor's elements, broadcast. Only a view whose runs are short is copied first. */
  private Elements spread(Pins pins, Value x) {
    Strides view = x.pendingStrides(x.shape());
    if (view == null && x.shape().size() == shape.size()) {
      return whole(pins.handle(x), x.dtype());
    }
    if (view != null && isShredded(view.unrepeated())) {
      pins.handle(x);
    }
    Place place = pins.place(x, x.shape());
    return core.hostOnViews.elements(
        Pins.source(place, x.dtype()), place.strides().broadcastTo(shape));
  }

  private static boolean isShredded(Strides view) {
    return view.run() < Math.min(ViewKernels.SHORTEST_RUN, view.size());
  }

  private Elements whole(Object handle, DType dtype) {
    return Elements.of(core.engine, new Operand<>(handle, dtype, shape));
  }
}
