package org.isotensor.backend.djl;

import ai.djl.engine.Engine;
import ai.djl.pytorch.engine.PtEngine;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import org.isotensor.BackendException;

/** Starts DJL's PyTorch engine as the application itself would, but never with a download. */
final class Startup {
  private static final String SLF4J_VERBOSITY = "slf4j.internal.verbosity";
  private static final ClassLoader LOADER = Startup.class.getClassLoader();
  private static final AtomicBoolean WARNED = new AtomicBoolean();

  private Startup() {}

  /** Starts DJL unless it is running; throws, naming the remedy, if it cannot start. */
  static void run() {
    Installation installation = new Installation(LOADER);
    installation.checkClasses();
    Properties properties = System.getProperties();
    Switches switches = new Switches(System.getenv(), properties);
    // This one stays set: DJL's tokenizers and other extensions read it again.
    if (switches.needsOptOut()) {
      properties.setProperty(Switches.OPT_OUT, "true");
    }
    // SLF4J, which DJL starts, would warn on standard error that nobody listens to it.
    boolean silenced = properties.putIfAbsent(SLF4J_VERBOSITY, "ERROR") == null;
    Thread thread = Thread.currentThread();
    ClassLoader context = thread.getContextClassLoader();
    try {
      // DJL lists its engines once, and the application's loader may see more of them than ours.
      if (!seesOurDjl(context)) {
        thread.setContextClassLoader(LOADER);
      }
      Engine.getAllEngines();
      // DJL also looks for its natives through the context class loader.
      thread.setContextClassLoader(LOADER);
      if (!NativeBuild.isLoaded()) {
        installation.checkNatives(NativeBuild.chosen(), switches);
      }
      String pytorch = Engine.getEngine(PtEngine.ENGINE_NAME).getVersion();
      if (!WARNED.getAndSet(true)) {
        installation.untested(pytorch).ifPresent(Startup::warn);
      }
    } catch (BackendException e) {
      throw e;
    } catch (RuntimeException | LinkageError e) {
      throw failure(e, installation);
    } finally {
      thread.setContextClassLoader(context);
      if (silenced) {
        properties.remove(SLF4J_VERBOSITY);
      }
    }
  }

  private static boolean seesOurDjl(ClassLoader loader) {
    try {
      return Class.forName(PtEngine.class.getName(), false, loader) == PtEngine.class;
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }

  private static void warn(String versions) {
    System.getLogger(Startup.class.getPackageName())
        .log(System.Logger.Level.WARNING, "djl: " + versions);
  }

  private static BackendException failure(Throwable thrown, Installation installation) {
    Throwable root = thrown;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (String.valueOf(root.getMessage()).contains("another classloader")) {
      return new BackendException(
          ("djl: another class loader has loaded PyTorch, so the class loader %s cannot: a JVM"
                  + " gives a native library to only one. Move DJL's jars to a class loader that"
                  + " both share, such as the server's own")
              .formatted(PtEngine.class.getClassLoader()),
          thrown);
    }
    String remedy =
        installation
            .untested(installation.expectedPytorch())
            .orElse("check that DJL can unpack its natives to ~/.djl.ai or DJL_CACHE_DIR");
    return new BackendException(
        "djl: PyTorch failed to load (%s); %s".formatted(root, remedy), thrown);
  }
}
