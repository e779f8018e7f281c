package org.isotensor.backend.tensorflow;

import com.sun.jna.Function;
import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.bytedeco.javacpp.Loader;
import org.tensorflow.internal.c_api.global.tensorflow;

/**
 * What TensorFlow's C API does not offer, reached by the names of its C++ symbols on Linux. Where
 * they cannot be found, the engine still gives the same answers.
 */
final class Internals {
  /** RTLD_LAZY and RTLD_NOLOAD. JNA's own flags would show the symbols to every other library. */
  private static final int ALREADY_LOADED = 1 | 4;

  private static final List<Pointer> SHARES_THREAD_POOL =
      find("_ZN10tensorflow11LocalDevice22use_global_threadpool_E");

  private static final List<Pointer> IS_MKL_ENABLED = find("_ZN10tensorflow12IsMKLEnabledEv");

  /** Whether TensorFlow is known to run oneDNN's kernels. */
  static final boolean ONE_DNN_IS_ON = !IS_MKL_ENABLED.isEmpty() && isTrue(IS_MKL_ENABLED.get(0));

  /** Whether it is known not to. */
  static final boolean ONE_DNN_IS_OFF = !IS_MKL_ENABLED.isEmpty() && !ONE_DNN_IS_ON;

  private Internals() {}

  /**
   * Creates a context with a thread pool of its own. Otherwise the first context or session of the
   * process fixes the number of threads for all later ones, the application's included.
   */
  static synchronized <T> T withOwnThreadPool(Supplier<T> create) {
    List<Pointer> cleared = new ArrayList<>();
    for (Pointer flag : SHARES_THREAD_POOL) {
      if (flag.getByte(0) != 0) {
        flag.setByte(0, (byte) 0);
        cleared.add(flag);
      }
    }
    try {
      return create.get();
    } finally {
      for (Pointer flag : cleared) {
        flag.setByte(0, (byte) 1);
      }
    }
  }

  private static boolean isTrue(Pointer predicate) {
    return (byte) Function.getFunction(predicate).invokeInt(new Object[0]) != 0;
  }

  /** Both of TensorFlow's libraries may have a copy of a symbol. */
  private static List<Pointer> find(String symbol) {
    Loader.load(tensorflow.class);
    List<Pointer> copies = new ArrayList<>();
    for (String path : Loader.getLoadedLibraries().values()) {
      if (path.matches(".*/libtensorflow_(cc|framework)\\.so[.\\d]*")) {
        try {
          copies.add(
              NativeLibrary.getInstance(path, Map.of(Library.OPTION_OPEN_FLAGS, ALREADY_LOADED))
                  .getGlobalVariableAddress(symbol));
        } catch (LinkageError absent) {
          // Another version of TensorFlow, or no JNA.
        }
      }
    }
    return copies;
  }
}
