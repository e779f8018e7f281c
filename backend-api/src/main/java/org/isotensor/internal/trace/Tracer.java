package org.isotensor.internal.trace;

import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.Tensor;
import org.isotensor.internal.host.fused.Graph;
import org.isotensor.internal.host.fused.Node;
import org.isotensor.internal.host.fused.Program;
import org.isotensor.internal.runtime.Core;
import org.isotensor.internal.runtime.CoreScope;
import org.isotensor.internal.runtime.Offers;
import org.isotensor.internal.runtime.Pins;
import org.isotensor.internal.runtime.Reservation;
import org.isotensor.internal.runtime.Value;
import org.isotensor.internal.shape.Shapes;
import org.isotensor.spi.Engine;

/**
 * Turns formulas into programs. Each trace has a core of its own, which the tapes and scopes of the
 * user's backend know nothing of. All its tensors have the shape {@code []}.
 *
 * @param core that of the user's backend
 */
record Tracer(Core core, Value.Factory values) {
  static final String OP = "fuse";

  Program trace(Formula formula, Signature signature) {
    Graph graph = new Graph();
    Core symbolic = open(new SymbolicEngine(graph));
    try (CoreScope unused = CoreScope.inside(symbolic, OP);
        Pins pins = new Pins(symbolic, OP)) {
      List<Tensor> tensors =
          IntStream.range(0, signature.tensors().size())
              .mapToObj(i -> tensorOf(symbolic, new Node.Input(signature.tensors().get(i), i)))
              .toList();
      List<Tensor> scalars =
          IntStream.range(0, signature.scalars())
              .mapToObj(i -> tensorOf(symbolic, new Node.Scalar(signature.scalarDType(), i)))
              .toList();
      List<Tensor> results = formula.apply(tensors, scalars);
      return graph.compile(results.stream().map(y -> (Node) pins.handle(Value.of(y))).toList());
    } finally {
      symbolic.memory.close();
    }
  }

  @SuppressWarnings("unchecked") // The engine only ever gets back the handles that it gave.
  private Core open(Engine<?> engine) {
    Engine<Object> symbolic = (Engine<Object>) engine;
    return new Core(
        core.backend, core.name, symbolic, Offers.symbolic(symbolic), 1, Long.MAX_VALUE, values);
  }

  private static Tensor tensorOf(Core symbolic, Node node) {
    try (Reservation room = new Reservation(symbolic, OP, node.dtype(), Shapes.SCALAR)) {
      room.hold(node);
      return room.take(Shapes.SCALAR);
    }
  }
}
