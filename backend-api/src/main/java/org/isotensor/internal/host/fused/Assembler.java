package org.isotensor.internal.host.fused;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.isotensor.DType;
import org.isotensor.internal.host.fused.Program.Instruction;

/**
 * Orders the steps that some results need, and gives each a register. An input is loaded just
 * before its first use, and a register is used again after its last, so that few tiles are live.
 */
final class Assembler {
  private final List<Node> results;
  private final Map<Node, Integer> usesLeft = new HashMap<>();
  private final Map<Node, Integer> registerOf = new HashMap<>();
  private final Map<DType, Deque<Integer>> free = new EnumMap<>(DType.class);
  private final List<Program.Register> registers = new ArrayList<>();
  private final List<Instruction> once = new ArrayList<>();
  private final List<Instruction> perTile = new ArrayList<>();
  private int cost;

  /** Takes results of which none is uniform. */
  Assembler(List<Node> results) {
    this.results = results;
  }

  Program assemble() {
    List<Node.Call> calls =
        ancestors(results).stream()
            .filter(Node.Call.class::isInstance)
            .map(Node.Call.class::cast)
            .sorted(Comparator.comparingInt(Node.Call::serial))
            .toList();
    calls.forEach(call -> call.operands().forEach(x -> usesLeft.merge(x, 1, Integer::sum)));
    calls.forEach(this::define);
    results.forEach(this::define);
    List<Program.Result> descriptions =
        results.stream().map(y -> new Program.Result(y.dtype(), inputsOf(y))).toList();
    return new Program(descriptions, registers, once, perTile, cost);
  }

  /** Returns the register of a node, after the instructions that fill it if it is new. */
  private int define(Node node) {
    Integer known = registerOf.get(node);
    if (known != null) {
      return known;
    }
    int register;
    if (node instanceof Node.Call call) {
      int[] operands = call.operands().stream().mapToInt(this::define).toArray();
      call.operands().forEach(this::use);
      register = allocate(node);
      emit(node, call.cost(), frame -> frame.compute(call.loop(), operands, register));
    } else {
      register = allocate(node);
      emit(node, 1, load(node, register));
    }
    registerOf.put(node, register);
    for (int i = 0; i < results.size(); i++) {
      int position = i;
      if (results.get(i).equals(node)) {
        emit(node, 1, frame -> frame.store(register, position));
      }
    }
    releaseIfUnused(node);
    return register;
  }

  private static Instruction load(Node leaf, int register) {
    if (leaf instanceof Node.Input input) {
      return frame -> frame.load(input.position(), register);
    } else if (leaf instanceof Node.Scalar scalar) {
      return frame -> frame.set(register, leaf.dtype(), frame.scalar(scalar.position()));
    }
    return frame -> frame.set(register, leaf.dtype(), ((Node.Constant) leaf).value());
  }

  private void emit(Node node, int itsCost, Instruction instruction) {
    (node.isUniform() ? once : perTile).add(instruction);
    cost += node.isUniform() ? 0 : itsCost;
  }

  private int allocate(Node node) {
    Integer spare = node.isUniform() ? null : freeOf(node.dtype()).poll();
    if (spare != null) {
      return spare;
    }
    registers.add(new Program.Register(node.dtype(), node.isUniform()));
    return registers.size() - 1;
  }

  private void use(Node node) {
    usesLeft.merge(node, -1, Integer::sum);
    releaseIfUnused(node);
  }

  private void releaseIfUnused(Node node) {
    if (!node.isUniform() && usesLeft.getOrDefault(node, 0) == 0) {
      freeOf(node.dtype()).push(Objects.requireNonNull(registerOf.get(node)));
    }
  }

  private Deque<Integer> freeOf(DType dtype) {
    return free.computeIfAbsent(dtype, unused -> new ArrayDeque<>());
  }

  private static List<Integer> inputsOf(Node result) {
    return ancestors(List.of(result)).stream()
        .filter(Node.Input.class::isInstance)
        .map(input -> ((Node.Input) input).position())
        .sorted()
        .toList();
  }

  /** Includes the roots. It does not recurse, since an unrolled loop makes a deep graph. */
  private static Set<Node> ancestors(List<Node> roots) {
    Set<Node> found = new HashSet<>();
    Deque<Node> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      if (found.add(node) && node instanceof Node.Call call) {
        waiting.addAll(call.operands());
      }
    }
    return found;
  }
}
