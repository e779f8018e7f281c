package org.isotensor.internal.host.fused;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cast;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elementwise.BinaryLoops;
import org.isotensor.internal.host.elementwise.Elementwise;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;
import org.isotensor.internal.host.elementwise.Routine;
import org.isotensor.internal.shape.ElementType;
import org.isotensor.spi.BinaryOp;

/** Collects the steps of a fused function. A step that is repeated is made only once. */
public final class Graph {
  private static final Loop SPREAD =
      (in, out, from, to) -> PrimitiveArrays.copy(in[0], 0, 0, out, from, to - from);

  private record Key(Object function, DType dtype, List<Node> operands) {}

  private final Map<Key, Node> known = new HashMap<>();

  /**
   * Returns the result of a routine, in the given dtype.
   *
   * @param function equal for two calls only if they compute the same from the same operands
   */
  public Node apply(Object function, Routine routine, DType result, List<Node> operands) {
    boolean isUniform = operands.stream().allMatch(Node::isUniform);
    List<Node> taken = new ArrayList<>();
    for (Node operand : operands) {
      Node cast = cast(operand, routine.takes().get(taken.size()));
      taken.add(isUniform ? cast : spread(cast));
    }
    // Float32 and float64 may share a routine's dtypes, and still round its steps differently.
    Key key = new Key(List.of(function, result), routine.gives(), taken);
    Node given = call(key, isUniform, routine.cost(), routine.loop());
    // A 16-bit result is the float32 one rounded, even where the loop gives doubles.
    return given.dtype() == result ? given : cast(computed(given, result), result);
  }

  /** As {@link #apply}, but one number among the operands is not spread if that can be helped. */
  public Node binary(BinaryOp op, Node a, Node b) {
    DType dtype = ElementType.narrower(a.dtype(), b.dtype());
    return cast(ofOneDType(op, computed(a, dtype), computed(b, dtype)), dtype);
  }

  private Node computed(Node x, DType stored) {
    return cast(x, ElementType.computedIn(stored));
  }

  private Node ofOneDType(BinaryOp op, Node a, Node b) {
    DType dtype = a.dtype();
    Routine routine = BinaryLoops.routine(op, dtype);
    Loop withNumber =
        a.isUniform() == b.isUniform() ? null : BinaryLoops.withNumber(op, dtype, a.isUniform());
    return withNumber == null
        ? apply(op, routine, dtype, List.of(a, b))
        : call(new Key(op, dtype, List.of(a, b)), false, routine.cost(), withNumber);
  }

  public Node cast(Node x, DType dtype) {
    DType source = x.dtype();
    Loop loop =
        (in, out, from, to) -> Cast.convert(source, in[0], from, dtype, out, from, to - from);
    return source == dtype
        ? x
        : call(new Key("cast", dtype, List.of(x)), x.isUniform(), Elementwise.CHEAP, loop);
  }

  /** Returns the kernel that computes these nodes. */
  public Program compile(List<Node> results) {
    return new Assembler(results.stream().map(this::spread).toList()).assemble();
  }

  /** Returns a node that has a value for each element of a tile. */
  private Node spread(Node x) {
    return x.isUniform()
        ? call(new Key("spread", x.dtype(), List.of(x)), false, Elementwise.CHEAP, SPREAD)
        : x;
  }

  private Node call(Key key, boolean isUniform, int cost, Loop loop) {
    Node made = new Node.Call(known.size(), key.dtype, isUniform, cost, loop, key.operands);
    return known.computeIfAbsent(key, unused -> made);
  }
}
