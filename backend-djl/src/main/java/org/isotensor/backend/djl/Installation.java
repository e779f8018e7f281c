package org.isotensor.backend.djl;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.List;
import java.util.Properties;
import org.isotensor.BackendException;

/** Reads the descriptors in DJL's jars, to rule out each case in which DJL downloads a library. */
final class Installation {
  private static final String ENGINE = "pytorch-engine.properties";
  private static final String TESTED_DJL = "0.36.0";

  private final ClassLoader loader;

  Installation(ClassLoader loader) {
    this.loader = loader;
  }

  String version() {
    List<Properties> engines = read(ENGINE);
    return engines.isEmpty()
        ? "unknown"
        : "%s (PyTorch %s)"
            .formatted(engines.get(0).get("djl_version"), engines.get(0).get("pytorch_version"));
  }

  /** Throws, naming the remedy, unless DJL can start from the class path alone. */
  void check(Switches switches) {
    if (loader.getResource("ai/djl/engine/Engine.class") == null) {
      throw missing("DJL", "ai.djl:api:" + TESTED_DJL);
    }
    List<Properties> engines = read(ENGINE);
    if (engines.isEmpty()) {
      throw missing("DJL's PyTorch engine", "ai.djl.pytorch:pytorch-engine:" + TESTED_DJL);
    }
    List<String> natives = nativeVersions(engines.get(0).getProperty("pytorch_version", ""));
    String requested = switches.get("PYTORCH_VERSION");
    for (String pytorch : natives) {
      if (requested != null && !pytorch.startsWith(requested)) {
        throw new BackendException(
            "djl: PYTORCH_VERSION is \"%s\", which DJL would download; unset it to use %s"
                .formatted(requested, pytorch));
      }
      String jni = pytorch.replaceFirst("-.*", "") + "-" + engines.get(0).get("djl_version");
      if (read("jnilib/pytorch.properties").stream()
          .limit(1)
          .noneMatch(found -> found.getProperty("jni_version", "").startsWith(jni))) {
        throw missing("the JNI library for this PyTorch", "ai.djl.pytorch:pytorch-jni:" + jni);
      }
    }
  }

  /** Returns the classifier that DJL uses for a system. */
  static String platform(String osName, String osArch) {
    String family = osName.startsWith("Win") ? "win" : osName.startsWith("Mac") ? "osx" : "linux";
    return family + "-" + (osArch.equals("amd64") ? "x86_64" : osArch);
  }

  /** Returns the version of each build of PyTorch for this platform; one must be for the CPU. */
  private List<String> nativeVersions(String expected) {
    String platform =
        platform(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
    List<Properties> builds =
        read("native/lib/pytorch.properties").stream()
            .filter(build -> platform.equals(build.get("classifier")))
            .filter(build -> !build.containsKey("placeholder"))
            .toList();
    if (builds.stream().noneMatch(build -> build.getProperty("flavor", "").startsWith("cpu"))) {
      throw missing(
          "PyTorch's native library",
          "ai.djl.pytorch:pytorch-native-cpu:" + expected + " with the classifier " + platform);
    }
    return builds.stream().map(build -> build.getProperty("version", "")).toList();
  }

  private List<Properties> read(String resource) {
    return loader.resources(resource).map(Installation::parse).toList();
  }

  private static Properties parse(URL descriptor) {
    try (InputStream in = descriptor.openStream()) {
      Properties properties = new Properties();
      properties.load(in);
      return properties;
    } catch (IOException e) {
      throw new BackendException("djl: cannot read " + descriptor + "; replace its jar", e);
    }
  }

  private static BackendException missing(String what, String dependency) {
    return new BackendException("djl: " + what + " is missing; add the dependency " + dependency);
  }
}
