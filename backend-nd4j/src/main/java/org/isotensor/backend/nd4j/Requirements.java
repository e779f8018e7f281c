package org.isotensor.backend.nd4j;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.bytedeco.javacpp.Loader;
import org.isotensor.BackendException;

/** Finds out what is missing before ND4J loads, because a class that fails to load stays broken. */
final class Requirements {
  private static final String ND4J_VERSION = "1.0.0-M2.1";
  private static final String JAVACPP_VERSION = "1.5.11";
  private static final String ND4J = "org.nd4j:nd4j-native:" + ND4J_VERSION;
  private static final String JAVACPP = "org.bytedeco:javacpp:" + JAVACPP_VERSION;
  private static final String OPENBLAS = "org.bytedeco:openblas:0.3.19-1.5.7";
  private static final String BINDINGS = "org/nd4j/linalg/cpu/nativecpu/bindings/";

  private final ClassLoader loader;

  Requirements(ClassLoader loader) {
    this.loader = loader;
  }

  /**
   * Lifts JavaCPP's memory cap and silences ND4J's banner, unless the user has chosen otherwise.
   */
  static void setDefaults(Properties properties) {
    for (String name : List.of("maxBytes", "maxPhysicalBytes")) {
      String key = "org.bytedeco.javacpp." + name;
      if (!properties.containsKey(key.toLowerCase(Locale.ROOT))) {
        properties.putIfAbsent(key, "0");
      }
    }
    properties.putIfAbsent("org.nd4j.log.initialization", "false");
    // JavaCPP would print to standard error that OpenBLAS was built with another version of it.
    properties.putIfAbsent("org.bytedeco.javacpp.logger", "slf4j");
  }

  Optional<String> nd4jVersion() {
    return version("org.nd4j/nd4j-native");
  }

  void checkJars() {
    require("ND4J", ND4J, "org/nd4j/linalg/factory/Nd4j.class");
    require("ND4J's CPU backend", ND4J, BINDINGS + "Nd4jCpu.class");
    require("JavaCPP", JAVACPP, "org/bytedeco/javacpp/Loader.class");
    require("OpenBLAS", OPENBLAS, "org/bytedeco/openblas/global/openblas_nolapack.class");
    // A shaded jar may have lost the version, and is then given the benefit of the doubt.
    String found = version("org.bytedeco/javacpp").orElse(JAVACPP_VERSION);
    if (Version.parse(found).compareTo(Version.parse(JAVACPP_VERSION)) < 0) {
      throw new BackendException(
          ("nd4j: JavaCPP is %s, expected %s or later; import org.isotensor:bom, or declare %s"
                  + " both with and without your platform's classifier")
              .formatted(found, JAVACPP_VERSION, JAVACPP));
    }
  }

  /** Loads a class of JavaCPP, and so comes after {@link #checkJars} and {@link #setDefaults}. */
  void checkNatives() {
    String platform = Loader.Detector.getPlatform();
    requireNative(JAVACPP, "org/bytedeco/javacpp/", "jnijavacpp", platform);
    requireNative(ND4J, BINDINGS, "jnind4jcpu", platform);
    requireNative(OPENBLAS, "org/bytedeco/openblas/", "jniopenblas_nolapack", platform);
  }

  private void requireNative(String artifact, String folder, String library, String platform) {
    String file = System.mapLibraryName(library);
    // ND4J also comes in builds for newer processors, each in a folder of its own.
    for (String helper : List.of("", "-onednn")) {
      for (String extension : List.of("", "-avx2", "-avx512", "-compat")) {
        if (loader.getResource(folder + platform + helper + extension + "/" + file) != null) {
          return;
        }
      }
    }
    throw missing("the native library " + file, artifact + " with the classifier " + platform);
  }

  private void require(String what, String artifact, String resource) {
    if (loader.getResource(resource) == null) {
      throw missing(what, artifact);
    }
  }

  private static BackendException missing(String what, String dependency) {
    return new BackendException(
        "nd4j: " + what + " is not on the class path; add the dependency " + dependency);
  }

  private Optional<String> version(String artifact) {
    String resource = "META-INF/maven/" + artifact + "/pom.properties";
    try (InputStream stream = loader.getResourceAsStream(resource)) {
      Properties properties = new Properties();
      if (stream != null) {
        properties.load(stream);
      }
      return Optional.ofNullable(properties.getProperty("version"));
    } catch (IOException e) {
      throw new BackendException("nd4j: cannot read " + resource + "; its jar may be damaged", e);
    }
  }
}
