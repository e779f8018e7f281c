package org.isotensor.backend.nd4j;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.DType;
import org.isotensor.Sampler;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.junit.jupiter.api.Test;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** An application that also uses ND4J itself finds it as it would without us. */
class GuestTest {
  private static final BackendOptions OPTIONS =
      BackendOptions.defaults().withThreads(1).withSampler(Sampler.ENGINE);

  @Test
  void whenWeOpenFirst() throws Exception {
    Fork.run(WeStart.class);
  }

  @Test
  void whenTheApplicationStartsNd4j() throws Exception {
    Fork.run(ApplicationStarts.class);
  }

  @Test
  void opensWhereTheContextClassLoaderSeesNoJar() throws Exception {
    URL tests = GuestTest.class.getProtectionDomain().getCodeSource().getLocation();
    Fork.run(Path.of(tests.toURI()).toString(), NestedJars.class, Fork.CLASS_PATH);
  }

  static final class WeStart {
    public static void main(String[] args) {
      Map<Object, Object> before = properties();
      // Another library's memory counts against JavaCPP's cap, and must not keep us from opening.
      Pointer foreign = Pointer.malloc(300 << 20);
      Pointer.memset(foreign, 1, 300 << 20);
      Backends.open("nd4j", OPTIONS).close();
      Pointer.free(foreign);
      outgrowJavaCppsCap();
      assertThat(properties()).isEqualTo(before);
      assertThat(Nd4j.ones(3).sumNumber().intValue()).isEqualTo(3);
    }
  }

  static final class ApplicationStarts {
    public static void main(String[] args) {
      Nd4j.setDefaultDataTypes(DataType.DOUBLE, DataType.DOUBLE);
      Nd4j.factory().blas().setMaxThreads(3);
      int loopThreads = Nd4j.getEnvironment().maxMasterThreads();
      Nd4j.getRandom().setSeed(7);
      INDArray alone = Nd4j.rand(4);
      Nd4j.getRandom().setSeed(7);
      Map<Object, Object> before = properties();

      outgrowJavaCppsCap();
      try (Backend k = Backends.open("nd4j", OPTIONS)) {
        k.random(Distribution.normal(0, 1), Shape.of(4), DType.FLOAT32, Seed.of(1)).close();
        assertThat(Nd4j.getEnvironment().maxMasterThreads()).isEqualTo(loopThreads);
        assertThat(BlasThreads.get()).isEqualTo(3);
        Nd4j.factory().blas().setMaxThreads(2);
      }

      assertThat(BlasThreads.get()).isEqualTo(2);
      assertThat(properties()).isEqualTo(before);
      assertThat(Nd4j.dataType()).isEqualTo(DataType.DOUBLE);
      assertThat(Nd4j.rand(4).toDoubleVector()).isEqualTo(alone.toDoubleVector());
    }
  }

  /** Loads the jars as Spring Boot does, out of sight of the common pool's context loader. */
  static final class NestedJars {
    public static void main(String[] args) throws Exception {
      List<URL> jars = new ArrayList<>();
      for (String entry : args[0].split(File.pathSeparator, -1)) {
        jars.add(Path.of(entry).toUri().toURL());
      }
      Object program =
          new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
              .loadClass("org.isotensor.backend.nd4j.GuestTest$Exchange")
              .getConstructor()
              .newInstance();
      FutureTask<?> task = new FutureTask<>((Runnable) program, null);
      ForkJoinPool.commonPool().execute(task);
      task.get();
    }
  }

  public static final class Exchange implements Runnable {
    @Override
    public void run() {
      ClassLoader context = Thread.currentThread().getContextClassLoader();
      try (Backend k = Backends.open("nd4j");
          INDArray theirs = Nd4jTensors.copyToArray(k.constant(2, Shape.of(3)).neg())) {
        assertThat(theirs.sumNumber().intValue()).isEqualTo(-6);
      }
      assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(context);
    }
  }

  /** The JDK adds the time zone when it first needs it. */
  private static Map<Object, Object> properties() {
    Map<Object, Object> properties = new HashMap<>(System.getProperties());
    properties.remove("user.timezone");
    return properties;
  }

  private static void outgrowJavaCppsCap() {
    long heap = Runtime.getRuntime().maxMemory();
    try (Backend k = Backends.open("nd4j", OPTIONS);
        Tensor large = k.constant(1, Shape.of(80 << 20))) {
      assertThat(Pointer.physicalBytes()).isGreaterThan(4 * heap);
      assertThat(large.max().toFloat()).isEqualTo(1);
    }
    assertThat(Pointer.maxBytes()).isEqualTo(heap);
    assertThat(Pointer.maxPhysicalBytes()).isEqualTo(4 * heap);
  }
}
