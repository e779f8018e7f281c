package org.isotensor.internal.host.fused;

import org.isotensor.DType;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.PrimitiveArrays;
import org.isotensor.internal.host.elementwise.Elementwise.Loop;

/** What one thread's instructions work on: the arguments of a call, registers, and a tile. */
final class Frame {
  private static final int MOST_OPERANDS = 3;

  /** An array for each register, of one element if it is uniform. */
  final Object[] registers;

  private final Elements[] inputs;
  private final Number[] scalars;
  private final Elements[] outputs;
  private final Object[][] operands = new Object[MOST_OPERANDS + 1][];
  private int offset;
  private int count = 1;

  Frame(Elements[] inputs, Number[] scalars, Elements[] outputs, Object[] registers) {
    this.inputs = inputs;
    this.scalars = scalars;
    this.outputs = outputs;
    this.registers = registers;
    for (int length = 1; length <= MOST_OPERANDS; length++) {
      operands[length] = new Object[length];
    }
  }

  /** Returns a frame for another thread, which shares the arrays that are there so far. */
  Frame copy() {
    return new Frame(inputs, scalars, outputs, registers.clone());
  }

  void moveTo(int first, int length) {
    offset = first;
    count = length;
  }

  Number scalar(int position) {
    return scalars[position];
  }

  void set(int register, DType dtype, Number value) {
    PrimitiveArrays.copy(PrimitiveArrays.of(dtype, value), 0, registers[register], 0, 1);
  }

  void load(int input, int register) {
    inputs[input].read(offset, registers[register], 0, count);
  }

  void compute(Loop loop, int[] from, int register) {
    Object[] arrays = operands[from.length];
    for (int i = 0; i < from.length; i++) {
      arrays[i] = registers[from[i]];
    }
    loop.run(arrays, registers[register], 0, count);
  }

  void store(int register, int output) {
    outputs[output].write(offset, registers[register], 0, count);
  }
}
