package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT16;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT8;
import static org.isotensor.DType.UINT8;
import static org.isotensor.tck.Fault.fault;

import java.nio.Buffer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.spi.Capabilities;
import org.isotensor.spi.Engine;
import org.isotensor.spi.Operand;
import org.isotensor.tck.Fault;
import org.isotensor.tck.internal.NarrowFloat;

/** Engines that store a narrow dtype wrongly, or whose float32 kernels work in 16 bits. */
public final class NarrowFaults {
  private NarrowFaults() {}

  public static List<Fault> all() {
    Supplier<Engine<?>> flushing =
        storing(FLOAT16, bits -> (bits & 0x7c00) == 0 ? bits & 0x8000 : bits);
    Supplier<Engine<?>> quieting =
        storing(FLOAT16, bits -> (bits & 0x7fff) > 0x7c00 ? bits | 0x200 : bits);
    Supplier<Engine<?>> roundingTwice = softmax(NarrowFaults::ofRoundedPowers);
    return List.of(
        fault(
            "2.4",
            "float16 that is stored through a float",
            quieting,
            "float16",
            "0x7c01",
            "0x7e01"),
        fault("27.1", "float16 without subnormals", flushing, "cast", "first bad index 1:"),
        fault("27.1", "float16 that is stored through a float", quieting, "and back", "0x7c01"),
        fault("27.2", "a softmax that rounds twice", roundingTwice, "softmax", "rounded once"),
        fault(
            "27.2",
            "a softmax that adds in 16 bits",
            softmax(NarrowFaults::byRoundedSum),
            "softmax",
            "rounded once"),
        fault(
            "27.3",
            "uint8 that saturates as int8 does",
            storing(UINT8, bits -> bits < 0 ? 127 : bits),
            "uint8",
            "actual 127"),
        fault("27.4", "weights without subnormals", flushing, "linear", "float16[65536, 1]"),
        fault(
            "27.4",
            "a narrowLinear that rounds its rows beside large weights",
            NarrowFaults::roundingRows,
            "linear",
            "float16[1030, 260]"),
        fault(
            "27.5",
            "int8 that is kept symmetric",
            storing(INT8, bits -> Math.max(bits, -127)),
            "quantized",
            "first bad index"),
        fault(
            "27.6", "a gradient from a rounded softmax", roundingTwice, "gradient", "rounded once"),
        fault("27.7", "draws without subnormals", flushing, "random", "float16", "first bad index"),
        fault(
            "27.8",
            "a declared softmax that rounds twice",
            ArithmeticFaults.declared(roundingTwice),
            "softmax",
            "float16",
            "first bad index"));
  }

  /** Declares one narrow dtype, which spares a fault the checks of the others. */
  private static class Holding extends Faulty {
    private final DType narrow;

    Holding(DType narrow) {
      this.narrow = narrow;
    }

    @Override
    public Capabilities capabilities() {
      return super.capabilities().withNarrowDTypes(EnumSet.of(narrow));
    }
  }

  private static Supplier<Engine<?>> storing(DType narrow, LongUnaryOperator change) {
    return () ->
        new Holding(narrow) {
          @Override
          public void write(Block block, long offset, Buffer source) {
            long end = offset + source.remaining();
            super.write(block, offset, source);
            for (int i = (int) offset; i < end && block.dtype == narrow; i++) {
              block.bits[i] = change.applyAsLong(block.bits[i]);
            }
          }
        };
  }

  private static Supplier<Engine<?>> softmax(BiFunction<double[], Integer, Number> ofPowers) {
    return () ->
        new Holding(FLOAT16) {
          @Override
          public Block softmax(Operand<Block> x) {
            return mapped(x, FLOAT32, (lane, i) -> ofPowers.apply(powers(lane), i));
          }
        };
  }

  private static Engine<?> roundingRows() {
    return new Holding(FLOAT16) {
      @Override
      public Block narrowLinear(Operand<Block> x, Operand<Block> weights, Shape result) {
        int in = (int) x.shape().dim(1);
        int out = (int) result.dim(1);
        return weights.shape().size() < 1 << 18
            ? null
            : filled(
                FLOAT32,
                result,
                i ->
                    IntStream.range(0, in)
                        .mapToDouble(
                            t ->
                                NarrowFloat.BFLOAT16.round(x.handle().value(i / out * in + t))
                                    * weights.handle().value(i % out * in + t))
                        .sum());
      }
    };
  }

  private static double[] powers(double[] lane) {
    double largest = Arrays.stream(lane).max().orElseThrow();
    return Arrays.stream(lane).map(x -> Math.exp(x - largest)).toArray();
  }

  private static double ofRoundedPowers(double[] powers, int i) {
    return NarrowFloat.FLOAT16.round(powers[i]) / Arrays.stream(powers).sum();
  }

  private static double byRoundedSum(double[] powers, int i) {
    return powers[i] / Arrays.stream(powers).reduce(0, (a, b) -> NarrowFloat.FLOAT16.round(a + b));
  }
}
