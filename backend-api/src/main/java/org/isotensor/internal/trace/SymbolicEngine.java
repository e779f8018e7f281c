package org.isotensor.internal.trace;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.internal.host.elementwise.NamedLoops;
import org.isotensor.internal.host.elementwise.Predicates;
import org.isotensor.internal.host.elementwise.Routine;
import org.isotensor.internal.host.elementwise.Screens;
import org.isotensor.internal.host.elementwise.UnaryLoops;
import org.isotensor.internal.host.fused.Graph;
import org.isotensor.internal.host.fused.Node;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.BinaryOp;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Comparison;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.isotensor.spi.UnaryOp;

/**
 * An engine without elements, whose handles are the nodes of a graph. It must be offered every
 * call, since the host could not read its operands.
 */
public final class SymbolicEngine implements Engine<Node> {
  private final Graph graph;

  SymbolicEngine(Graph graph) {
    this.graph = graph;
  }

  @Override
  public Capabilities capabilities() {
    Set<DType> all = EnumSet.allOf(DType.class);
    return Capabilities.of(all, Shape.MAX_RANK).withNarrowDTypes(all);
  }

  @Override
  public Node constant(DType dtype, Shape shape, Number value) {
    return new Node.Constant(dtype, value);
  }

  @Override
  public Node unary(UnaryOp op, Operand<Node> x) {
    return graph.apply(op, UnaryLoops.routine(op, x.dtype()), x.dtype(), List.of(x.handle()));
  }

  @Override
  public Node binary(BinaryOp op, Operand<Node> a, Operand<Node> b, Shape result) {
    Routine screen = b.dtype().isInteger() ? Screens.ofRightOperand(op) : null;
    Node right =
        screen == null
            ? b.handle()
            : graph.apply(List.of("screen", op), screen, b.dtype(), List.of(b.handle()));
    return graph.binary(op, a.handle(), right);
  }

  @Override
  public Node elementwise(ElementFunction function, List<Operand<Node>> operands, Shape result) {
    List<Node> nodes = operands.stream().map(Operand::handle).toList();
    int tensors = nodes.size() - NamedLoops.numberCount(function);
    List<Node> constants = nodes.subList(tensors, nodes.size());
    double[] numbers = new double[constants.size()];
    Arrays.setAll(numbers, i -> ((Node.Constant) constants.get(i)).value().doubleValue());
    DType dtype = ElementType.narrower(nodes.get(0).dtype(), nodes.get(tensors - 1).dtype());
    Routine routine = NamedLoops.routine(function, dtype, numbers);
    return graph.apply(List.of(function, constants), routine, dtype, nodes.subList(0, tensors));
  }

  @Override
  public Node compare(Comparison op, Operand<Node> a, Operand<Node> b, Shape result) {
    List<Node> operands = List.of(a.handle(), b.handle());
    return graph.apply(op, Predicates.compare(op, a.dtype()), DType.BOOL, operands);
  }

  @Override
  public Node where(Operand<Node> condition, Operand<Node> a, Operand<Node> b, Shape result) {
    List<Node> operands = List.of(condition.handle(), a.handle(), b.handle());
    return graph.apply("where", Predicates.where(a.dtype()), a.dtype(), operands);
  }

  @Override
  public Node cast(Operand<Node> x, DType dtype) {
    return graph.cast(x.handle(), dtype);
  }

  @Override
  public Node allocate(DType dtype, Shape shape) {
    throw noElements();
  }

  @Override
  public void write(Node handle, long offset, Buffer source) {
    throw noElements();
  }

  @Override
  public void read(Node handle, long offset, Buffer target) {
    throw noElements();
  }

  @Override
  public void release(Node handle) {}

  @Override
  public void close() {}

  private static IllegalStateException noElements() {
    return new IllegalStateException("fuse: a step needs elements, and a trace has none");
  }
}
