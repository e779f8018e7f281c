package org.isotensor.backend.nd4j;

import java.util.Objects;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.Pointer;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.bytedeco.openblas.presets.openblas_nolapack.MklSetNumThreadsLocal;
import org.jspecify.annotations.Nullable;

/**
 * The thread count of OpenBLAS, or of MKL in its place. JavaCPP's own getter only repeats what its
 * setter was last given, and that setter allocates, which JavaCPP's memory cap may refuse.
 */
final class BlasThreads {
  private static final @Nullable Function GET =
      find("MKL_Get_Max_Threads", "openblas_get_num_threads");
  private static final @Nullable Function SET =
      find("MKL_Set_Num_Threads", "openblas_set_num_threads");

  private BlasThreads() {}

  /** Returns 1 for a BLAS that has no such count. */
  static int get() {
    return GET == null ? 1 : GET.call(0);
  }

  static void set(int threads) {
    if (SET != null) {
      SET.call(threads);
    }
  }

  private static @Nullable Function find(String... names) {
    Loader.load(openblas_nolapack.class);
    return Stream.of(names)
        .map(Loader::addressof)
        .filter(Objects::nonNull)
        .findFirst()
        .map(Function::new)
        .orElse(null);
  }

  /** Takes and returns an int. The getter ignores its argument, and we the setter's result. */
  private static final class Function extends MklSetNumThreadsLocal {
    Function(Pointer code) {
      put(code);
    }

    // Untracked, so that JavaCPP's cap cannot refuse it and no PointerScope frees it.
    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // JavaCPP's signature.
    protected <P extends Pointer> @Nullable P deallocator(Deallocator unused) {
      return null;
    }
  }
}
