package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.JniUtils;
import ai.djl.pytorch.jni.LibUtils;
import java.lang.module.ModuleDescriptor.Version;
import org.isotensor.random.Seed;

/**
 * Fills arrays from a PyTorch generator that is made for the one draw. DJL's own calls know only
 * the process's generator, whose stream belongs to the application.
 */
final class Generator {
  /** Lives as long as the process, like PyTorch itself. */
  static final Generator INSTANCE = new Generator(LibUtils.getVersion());

  private static final String METHODS =
      """
      def uniform(self: __torch__.Script, out: Tensor, seed: int) -> Tensor:
        return torch.uniform_(out, 0., 1., generator=%1$s)
      def normal(self: __torch__.Script, out: Tensor, seed: int) -> Tensor:
        return torch.normal_(out, 0., 1., generator=%1$s)
      """;

  /** Before PyTorch 2.2 a script cannot make a generator, and must reseed the process's. */
  private final boolean shared;

  private final PtSymbolBlock script;

  Generator(String pytorchVersion) {
    shared = Version.parse(pytorchVersion).compareTo(Version.parse("2.2")) < 0;
    script =
        TorchScript.compile(
            DjlEngine.newManager(),
            METHODS.formatted(shared ? "None" : "torch.Generator(seed=seed)"));
  }

  PtNDArray uniform(PtNDArray out, Seed seed) {
    return fill("uniform", out, seed);
  }

  PtNDArray normal(PtNDArray out, Seed seed) {
    return fill("normal", out, seed);
  }

  private PtNDArray fill(String method, PtNDArray out, Seed seed) {
    // The generator reads only 32 bits of a seed, so it gets a hash of all 128.
    long hash = seed.fold("djl").first();
    if (shared) {
      synchronized (this) {
        JniUtils.setSeed(hash);
        run(method, out, hash);
      }
    } else {
      run(method, out, hash);
    }
    return out;
  }

  private void run(String method, PtNDArray out, long seed) {
    try (IValue array = IValue.from(out);
        IValue number = IValue.from(seed)) {
      IValueUtils.runMethod(script, method, array, number).close();
    }
  }
}
