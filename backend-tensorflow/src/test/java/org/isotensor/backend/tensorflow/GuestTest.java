package org.isotensor.backend.tensorflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Function;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.bytedeco.javacpp.Pointer;
import org.isotensor.Backend;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.tensorflow.EagerSession;
import org.tensorflow.op.Ops;
import org.tensorflow.proto.ConfigProto;
import org.tensorflow.types.family.TType;

/** An application that also uses TensorFlow itself finds it as it would without us. */
@EnabledOnOs(OS.LINUX)
class GuestTest {
  private static final int APPLICATIONS_THREADS = 9;

  @Test
  void whenWeStartTensorFlow() throws Exception {
    Fork.run(WeStart.class);
  }

  @Test
  void whenTheApplicationStartsIt() throws Exception {
    Fork.run(ApplicationStarts.class);
  }

  @Test
  void opensWhereTheContextClassLoaderSeesNoJar() throws Exception {
    URL tests = GuestTest.class.getProtectionDomain().getCodeSource().getLocation();
    Fork.run(Path.of(tests.toURI()).toString(), NestedJars.class, Fork.CLASS_PATH);
  }

  static final class WeStart {
    public static void main(String[] args) throws Exception {
      Map<Object, Object> before = properties();
      outgrowJavaCppsCap();
      assertThat(properties()).isEqualTo(before);
      Object[] logLevel = {"TF_CPP_MIN_LOG_LEVEL"};
      assertThat(Function.getFunction("c", "getenv").invokeString(logLevel, false)).isNull();
      assertThat(threadsStartedBy("session", GuestTest::useTensorFlow))
          .isGreaterThanOrEqualTo(APPLICATIONS_THREADS);
    }
  }

  static final class ApplicationStarts {
    public static void main(String[] args) throws Exception {
      useTensorFlow().close();
      Map<Object, Object> before = properties();
      outgrowJavaCppsCap();
      // One thread for the backend's own pool, and the one that every context has.
      assertThat(threadsStartedBy("backend", GuestTest::open)).isGreaterThanOrEqualTo(2);
      assertThat(properties()).isEqualTo(before);
      useTensorFlow().close();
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
              .loadClass("org.isotensor.backend.tensorflow.GuestTest$Exchange")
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
      try (Backend k = Backends.open("tensorflow");
          TType theirs = TensorFlowTensors.copyToTensor(k.constant(2, Shape.of(3)).neg())) {
        assertThat(TensorFlowTensors.copyFrom(k, theirs).sum().toFloat()).isEqualTo(-6);
      }
    }
  }

  /** The first upload comes last, since it is the first to need a callback from JavaCPP. */
  private static void outgrowJavaCppsCap() {
    try (Backend k = open();
        Tensor large = k.constant(1, Shape.of(80 << 20));
        Tensor upload = k.tensor(new float[1 << 20], Shape.of(1 << 20))) {
      assertThat(Pointer.physicalBytes()).isGreaterThan(4 * Runtime.getRuntime().maxMemory());
      assertThat(large.max().add(upload.max()).toFloat()).isEqualTo(1);
    }
  }

  private static Backend open() {
    return Backends.open("tensorflow", BackendOptions.defaults().withThreads(1));
  }

  private static EagerSession useTensorFlow() {
    long heap = Runtime.getRuntime().maxMemory();
    assertThat(Pointer.maxBytes()).isEqualTo(heap);
    assertThat(Pointer.maxPhysicalBytes()).isEqualTo(4 * heap);
    ConfigProto config =
        ConfigProto.newBuilder()
            .setIntraOpParallelismThreads(APPLICATIONS_THREADS)
            .setInterOpParallelismThreads(1)
            .build();
    EagerSession session = EagerSession.options().config(config).build();
    Ops tf = Ops.create(session);
    assertThat(tf.math.neg(tf.constant(3)).asTensor().getInt()).isEqualTo(-3);
    return session;
  }

  /** Native threads inherit the name of the thread that starts them. */
  private static long threadsStartedBy(String name, Callable<AutoCloseable> start)
      throws Exception {
    FutureTask<Long> count =
        new FutureTask<>(
            () -> {
              AutoCloseable started = start.call();
              try (started;
                  Stream<Path> tasks = Files.list(Path.of("/proc/self/task"))) {
                return tasks.filter(task -> isNamed(task, name)).count() - 1;
              }
            });
    new Thread(count, name).start();
    return count.get();
  }

  private static boolean isNamed(Path task, String name) {
    try {
      return Files.readString(task.resolve("comm")).strip().equals(name);
    } catch (IOException ended) {
      return false;
    }
  }

  /** JNA notes in properties of its own that it has loaded, and the JDK its time zone. */
  private static Map<Object, Object> properties() {
    Map<Object, Object> properties = new HashMap<>(System.getProperties());
    properties
        .keySet()
        .removeIf(key -> key.toString().matches("jna\\..*|jnidispatch\\..*|user\\.timezone"));
    return properties;
  }
}
