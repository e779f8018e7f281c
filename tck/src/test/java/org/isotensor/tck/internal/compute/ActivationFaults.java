package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.Fault.fault;

import java.nio.Buffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.isotensor.Tensor;
import org.isotensor.spi.ElementFunction;
import org.isotensor.spi.Engine;
import org.isotensor.tck.Fault;
import org.isotensor.tck.WrongKernel;

/** Engines that get activations, dropout and fused functions wrong. */
public final class ActivationFaults {
  private ActivationFaults() {}

  public static List<Fault> all() {
    return List.of(
        fault(
            "20.1", "geluTanh as gelu", named("geluTanh", c -> c.x().gelu()), "geluTanh", "within"),
        fault(
            "20.1",
            "silu through an exponential that overflows",
            named("silu", c -> c.x().mul(c.x().exp().div(c.x().exp().add(1)))),
            "silu",
            "actual NaN"),
        fault(
            "20.2",
            "elu as exp less one",
            named("elu", c -> c.x().gt(0).where(c.x(), c.x().exp().sub(1).mul(c.y()))),
            "elu",
            "within"),
        fault(
            "20.2",
            "leakyRelu as a maximum, which needs a slope from 0 to 1",
            named("leakyRelu", c -> c.x().maximum(c.x().mul(c.y()))),
            "leakyRelu",
            "first bad index"),
        fault(
            "20.3",
            "a gradient of relu by multiplication",
            named("reluGradient", c -> c.x().mul(c.y().ne(0).cast(FLOAT32))),
            "of relu",
            "actual NaN"),
        fault(
            "20.3",
            "a gradient of clip that is 0 at the bounds",
            named(
                "clipGradient",
                c -> c.y().le(c.z()).or(c.y().ge(c.operands().get(3))).where(0, c.x())),
            "of clip",
            "actual 0.0"),
        fault(
            "20.3",
            "a gradient of silu that forgets the gate's own slope",
            named("siluGradient", c -> c.x().mul(c.y().sigmoid())),
            "of silu",
            "within"),
        fault("20.4", "reads from the start", ReadsFromTheStart::new, "dropout", "first bad index"),
        fault("20.5", "reads from the start", ReadsFromTheStart::new, "fuse", "first bad index"),
        fault(
            "20.6",
            "a mean for the sum over a broadcast axis",
            WrongKernel.kernel("sum", FLOAT32, c -> c.x().mean(1)),
            "of fuse",
            "expected 6.0"));
  }

  private static Supplier<Engine<?>> named(
      String name, Function<WrongKernel.Call, Tensor> formula) {
    return WrongKernel.kernel(ElementFunction.of(name), FLOAT32, formula);
  }

  /** Reads a whole tensor well, but not its later tiles. */
  static final class ReadsFromTheStart extends Faulty {
    @Override
    public void read(Block block, long offset, Buffer target) {
      super.read(block, 0, target);
    }
  }
}
