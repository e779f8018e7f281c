package org.isotensor.internal.host.fused;

import static org.isotensor.internal.host.elements.Elements.TILE;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.internal.parallel.Workers;

/** A fused function as instructions, all of which run on one tile before any runs on the next. */
public final class Program {
  /** So many ranges for each thread keep the threads level. */
  private static final int RANGES_PER_THREAD = 4;

  /**
   * One of the tensors that a program gives.
   *
   * @param inputs the positions of those from which it is computed, in rising order
   */
  public record Result(DType dtype, List<Integer> inputs) {}

  record Register(DType dtype, boolean isUniform) {}

  @FunctionalInterface
  interface Instruction {
    void run(Frame frame);
  }

  private final List<Result> results;
  private final List<Integer> inputs;
  private final Register[] registers;
  private final Instruction[] once;
  private final Instruction[] perTile;
  private final int cost;

  Program(
      List<Result> results,
      List<Register> registers,
      List<Instruction> once,
      List<Instruction> perTile,
      int cost) {
    this.results = results;
    this.inputs = results.stream().flatMap(y -> y.inputs.stream()).distinct().sorted().toList();
    this.registers = registers.toArray(Register[]::new);
    this.once = once.toArray(Instruction[]::new);
    this.perTile = perTile.toArray(Instruction[]::new);
    this.cost = cost;
  }

  public List<Result> results() {
    return results;
  }

  /** Returns the positions of the tensors that any result needs, in rising order. */
  public List<Integer> inputs() {
    return inputs;
  }

  /**
   * Fills the outputs, which have one size.
   *
   * @param tensors by position, elements of that size for each of {@link #inputs}
   */
  public void run(Workers workers, Elements[] tensors, Number[] scalars, Elements[] outputs) {
    Frame first = new Frame(tensors, scalars, outputs, new Object[registers.length]);
    for (int i = 0; i < registers.length; i++) {
      if (registers[i].isUniform) {
        first.registers[i] = PrimitiveArrays.allocate(registers[i].dtype, 1);
      }
    }
    for (Instruction instruction : once) {
      instruction.run(first);
    }
    int size = outputs[0].size();
    workers.forEach(
        size,
        grain(size, workers.threads()),
        (start, end) -> runRange(first.copy(), (int) start, (int) end));
  }

  /** Returns whole tiles: enough to repay a thread, and more for long streams of memory. */
  private int grain(int size, int threads) {
    int share = Math.min(Elements.CHUNK, size / threads / RANGES_PER_THREAD);
    return Elements.ceilDiv(Math.max(share, Elements.grain(cost)), TILE) * TILE;
  }

  private void runRange(Frame frame, int start, int end) {
    int length = Math.min(TILE, end - start);
    for (int i = 0; i < registers.length; i++) {
      if (!registers[i].isUniform) {
        frame.registers[i] = Scratch.take(registers[i].dtype, length);
      }
    }
    for (int offset = start, count; offset < end; offset += count) {
      count = Math.min(length, end - offset);
      frame.moveTo(offset, count);
      for (Instruction instruction : perTile) {
        instruction.run(frame);
      }
    }
    for (int i = 0; i < registers.length; i++) {
      if (!registers[i].isUniform) {
        Scratch.give(registers[i].dtype, frame.registers[i]);
      }
    }
  }
}
