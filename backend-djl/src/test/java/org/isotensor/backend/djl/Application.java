package org.isotensor.backend.djl;

import ai.djl.engine.Engine;
import ai.djl.engine.EngineProvider;
import ai.djl.ndarray.NDManager;
import ai.djl.pytorch.jni.JniUtils;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.FutureTask;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.random.Seed;

/**
 * A program that uses DJL directly, and writes down what it sees of it. {@link GuestTest} runs it.
 */
public final class Application {
  private Application() {}

  /** An engine that only the application's context class loader lists. */
  public static final class OwnEngine implements EngineProvider {
    @Override
    public String getEngineName() {
      return "Own";
    }

    @Override
    public int getEngineRank() {
      return 0;
    }

    @Override
    public Engine getEngine() {
      throw new AssertionError("nobody asked for this engine");
    }
  }

  /**
   * Takes the order of events, and a directory that lists {@link OwnEngine} and takes the notes.
   */
  public static void main(String[] args) throws Exception {
    Path dir = Path.of(args[1]);
    URL[] own = {dir.toUri().toURL()};
    Thread.currentThread().setContextClassLoader(new URLClassLoader(own));
    switch (args[0]) {
      case "djl-first" -> {
        Files.write(dir.resolve("alone"), observe(() -> {}));
        Files.write(dir.resolve("djl-first"), observe(Application::useIsotensor));
      }
      case "isotensor-first" -> {
        useIsotensor();
        Files.write(dir.resolve("isotensor-first"), observe(Application::useIsotensor));
      }
      default -> {
        Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
        System.out.print(useIsotensor());
      }
    }
  }

  private static List<String> observe(Runnable meanwhile) throws Exception {
    Engine pytorch = Engine.getEngine("PyTorch");
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    try (NDManager manager = pytorch.newBaseManager()) {
      pytorch.setRandomSeed(42);
      float[] first = manager.randomNormal(new ai.djl.ndarray.types.Shape(3)).toFloatArray();
      meanwhile.run();
      float[] next = manager.randomNormal(new ai.djl.ndarray.types.Shape(3)).toFloatArray();
      boolean gradModeAtRest = JniUtils.isGradMode();
      JniUtils.setGradMode(true);
      meanwhile.run();
      boolean gradModeTurnedOn = JniUtils.isGradMode();
      JniUtils.setGradMode(gradModeAtRest);
      FutureTask<Integer> elsewhere = new FutureTask<>(JniUtils::getNumThreads);
      new Thread(elsewhere).start();
      return List.of(
          "threads " + JniUtils.getNumThreads(),
          "threads of a new thread " + elsewhere.get(),
          "inter-op threads " + JniUtils.getNumInteropThreads(),
          "stream " + pytorch.getSeed() + Arrays.toString(first) + Arrays.toString(next),
          "grad mode " + gradModeAtRest + " " + gradModeTurnedOn,
          "default engine " + Engine.getDefaultEngineName(),
          "engines " + new TreeSet<>(Engine.getAllEngines()),
          "context loader kept " + (Thread.currentThread().getContextClassLoader() == context),
          "properties " + new TreeSet<>(System.getProperties().stringPropertyNames()));
    }
  }

  private static float useIsotensor() {
    BackendOptions options = BackendOptions.defaults().withThreads(1).withSampler(Sampler.ENGINE);
    try (Backend k = Backends.open(new DjlProvider(), options)) {
      k.randomUniform(Shape.of(5), 0, 1, Seed.of(1));
      k.randomNormal(Shape.of(5), 0, 1, Seed.of(2));
      return k.constant(2, Shape.of(3, 3)).matmul(k.constant(1, Shape.of(3, 3))).sum().toFloat();
    }
  }
}
