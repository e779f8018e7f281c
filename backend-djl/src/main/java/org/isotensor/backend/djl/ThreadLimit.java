package org.isotensor.backend.djl;

import ai.djl.pytorch.jni.JniUtils;
import ai.djl.pytorch.jni.LibUtils;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lowers PyTorch's thread count for the length of one kernel. PyTorch keeps a count for each
 * calling thread, and the application's own calls on that thread must find theirs again.
 */
enum ThreadLimit {
  /** Tells OpenMP and MKL directly, which changes nothing outside the calling thread. */
  DIRECT {
    @Override
    <T extends @Nullable Object> T lowered(int own, int limit, Supplier<T> kernel) {
      Torch.omp_set_num_threads(limit);
      int ownOfMkl = Torch.MKL_Set_Num_Threads_Local(limit);
      try {
        return kernel.get();
      } finally {
        Torch.MKL_Set_Num_Threads_Local(ownOfMkl);
        Torch.omp_set_num_threads(own);
      }
    }
  },

  /**
   * Works with any build, but also empties this thread's cache of convolutions, and sets the count
   * that a thread gets if it first uses PyTorch meanwhile.
   */
  THROUGH_DJL {
    @Override
    <T extends @Nullable Object> T lowered(int own, int limit, Supplier<T> kernel) {
      JniUtils.setNumThreads(limit);
      try {
        return kernel.get();
      } finally {
        JniUtils.setNumThreads(own);
      }
    }
  };

  /** The better way that the loaded PyTorch allows. */
  static final ThreadLimit BEST = Torch.bind() ? DIRECT : THROUGH_DJL;

  private static final StackWalker WALKER = StackWalker.getInstance();

  /** Runs a kernel on at most {@code limit} threads. */
  <T extends @Nullable Object> T run(int limit, Supplier<T> kernel) {
    if (JniUtils.getNumThreads() <= limit) {
      return kernel.get();
    }
    // A virtual thread must restore the count on the carrier where it lowered it. The walker calls
    // back from a native frame, which pins it there.
    return isVirtual(Thread.currentThread())
        ? WALKER.walk(frames -> onThisCarrier(limit, kernel))
        : onThisCarrier(limit, kernel);
  }

  abstract <T extends @Nullable Object> T lowered(int own, int limit, Supplier<T> kernel);

  private <T extends @Nullable Object> T onThisCarrier(int limit, Supplier<T> kernel) {
    return lowered(JniUtils.getNumThreads(), limit, kernel);
  }

  /** {@code Thread.isVirtual} needs Java 21. */
  private static boolean isVirtual(Thread thread) {
    return thread.getClass().getName().equals("java.lang.VirtualThread");
  }

  /** Functions that PyTorch's library exports on Linux x86-64, and DJL does not pass on. */
  private static final class Torch {
    /** JNA's default would also offer PyTorch's symbols to every library that loads later. */
    private static final int RTLD_LAZY = 1;

    static native void omp_set_num_threads(int count);

    /** Returns the count that it replaces. */
    static native int MKL_Set_Num_Threads_Local(int count);

    /** Binds the functions, and returns whether PyTorch obeys them. */
    static boolean bind() {
      try {
        if (!Platform.isLinux()) {
          return false;
        }
        String library = Path.of(LibUtils.getLibtorchPath(), "libtorch_cpu.so").toString();
        Native.register(
            Torch.class,
            NativeLibrary.getInstance(library, Map.of(Library.OPTION_OPEN_FLAGS, RTLD_LAZY)));
      } catch (LinkageError unavailable) {
        return false;
      }
      // A preloaded OpenMP takes the place of the one that PyTorch brings.
      int own = JniUtils.getNumThreads();
      omp_set_num_threads(own + 1);
      boolean obeys = JniUtils.getNumThreads() != own;
      omp_set_num_threads(own);
      return obeys;
    }
  }
}
