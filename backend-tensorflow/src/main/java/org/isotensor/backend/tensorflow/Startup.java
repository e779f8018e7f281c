package org.isotensor.backend.tensorflow;

import com.sun.jna.Function;
import com.sun.jna.Platform;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/** Settings that JavaCPP and TensorFlow read once, as they load. The user's own come first. */
final class Startup {
  private static final String LOG_LEVEL = "TF_CPP_MIN_LOG_LEVEL";
  private static final String ERRORS_ONLY = "2";

  private static boolean prepared;

  private Startup() {}

  static synchronized void prepare() {
    if (!prepared) {
      prepared = true;
      liftMemoryCaps(System.getProperties());
      if (System.getenv(LOG_LEVEL) == null) {
        silenceNotices();
      }
    }
  }

  /** JavaCPP refuses to allocate once the process is a few times larger than the heap. */
  static void liftMemoryCaps(Properties properties) {
    for (String cap : List.of("maxBytes", "maxPhysicalBytes")) {
      String name = "org.bytedeco.javacpp." + cap;
      if (!properties.containsKey(name.toLowerCase(Locale.ROOT))) {
        properties.putIfAbsent(name, "0");
      }
    }
  }

  /** TensorFlow takes its log level only from the C environment, which Java cannot change. */
  private static void silenceNotices() {
    try {
      Function.getFunction(Platform.C_LIBRARY_NAME, "setenv")
          .invokeInt(new Object[] {LOG_LEVEL, ERRORS_ONLY, 0});
    } catch (LinkageError ignored) {
      // Without JNA or setenv, the notices reach standard error and all else works.
    }
  }
}
