package org.isotensor.backend.djl;

import ai.djl.pytorch.engine.PtNDArray;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.IValue;
import ai.djl.pytorch.jni.IValueUtils;
import ai.djl.pytorch.jni.LibUtils;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Kernels in TorchScript, compiled when the first is called. PyTorch runs them in inference mode,
 * so DJL's in-place calls refuse their results.
 */
final class Script {
  /** Backward kernels are private to PyTorch, so any other version must decline them. */
  static final boolean IS_TESTED = LibUtils.getVersion().startsWith("2.7.");

  private final String methods;
  private volatile @Nullable PtSymbolBlock module;

  Script(String methods) {
    this.methods = methods;
  }

  /**
   * Returns the tensor that a method gives, or those of its tuple.
   *
   * @param arguments each a {@code PtNDArray}, an array of those, a {@code long[]}, an {@code
   *     Integer}, a {@code Long}, a {@code Double} or a {@code Boolean}
   */
  List<PtNDArray> run(Steps steps, String method, Object... arguments) {
    List<IValue> values = new ArrayList<>(arguments.length);
    try {
      for (Object argument : arguments) {
        values.add(valueOf(argument));
      }
      try (IValue result = IValueUtils.runMethod(module(), method, values.toArray(IValue[]::new))) {
        return result.toNDList(steps.manager()).stream().map(PtNDArray.class::cast).toList();
      }
    } finally {
      values.forEach(IValue::close);
    }
  }

  private static IValue valueOf(Object argument) {
    if (argument instanceof PtNDArray array) {
      return IValue.from(array);
    } else if (argument instanceof PtNDArray[] arrays) {
      return IValue.listFrom(arrays);
    } else if (argument instanceof long[] numbers) {
      return IValue.listFrom(numbers);
    } else if (argument instanceof Double number) {
      return IValue.from(number);
    } else if (argument instanceof Boolean flag) {
      return IValue.from(flag);
    }
    return IValue.from(((Number) argument).longValue());
  }

  private PtSymbolBlock module() {
    PtSymbolBlock compiled = module;
    return compiled != null ? compiled : compile();
  }

  /** The module lives as long as the process, like PyTorch itself. */
  private synchronized PtSymbolBlock compile() {
    PtSymbolBlock compiled = module;
    if (compiled == null) {
      compiled = TorchScript.compile(DjlEngine.newManager(), methods);
      module = compiled;
    }
    return compiled;
  }
}
