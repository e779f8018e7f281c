package org.isotensor.internal.parallel;

/** Says whether code that uses the Vector API may run in this JVM. */
public final class Simd {
  /** The user has added the module, and the JVM has the compiler that makes vectors fast. */
  public static final boolean IS_USABLE = canReadModule() && hasOptimizingCompiler();

  private Simd() {}

  /** Read at run time: to require the module would give every user a compiler warning. */
  private static boolean canReadModule() {
    return ModuleLayer.boot()
        .findModule("jdk.incubator.vector")
        .map(Simd.class.getModule()::addReads)
        .isPresent();
  }

  /**
   * Without it, Vector API code is a hundred times slower than plain loops. This is how HotSpot
   * shows -Xint and -XX:TieredStopAtLevel=1.
   */
  private static boolean hasOptimizingCompiler() {
    String mode = System.getProperty("java.vm.info", "");
    return !mode.contains("interpreted mode") && !mode.contains("emulated-client");
  }
}
