package org.isotensor.backend.nd4j;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
  private static final Set<String> VERSIONS_WARNED_OF = ConcurrentHashMap.newKeySet();

  static final String REMEDY =
      "use the tested version, %s, of every org.nd4j artifact, and import org.isotensor:bom"
          .formatted(ND4J_VERSION);

  private final ClassLoader loader;

  Requirements(ClassLoader loader) {
    this.loader = loader;
  }

  Optional<String> nd4jVersion() {
    return version("org.nd4j/nd4j-native");
  }

  /** Another version may well work, so it is not refused. */
  void warnIfUntested() {
    nd4jVersion()
        .filter(found -> !found.equals(ND4J_VERSION) && VERSIONS_WARNED_OF.add(found))
        .ifPresent(
            found ->
                System.getLogger("org.isotensor")
                    .log(
                        System.Logger.Level.WARNING,
                        "nd4j: ND4J is %s, which is untested, and the adapter calls its internals; if anything fails, %s"
                            .formatted(found, REMEDY)));
  }

  void checkJars() {
    require("ND4J", ND4J, "org/nd4j/linalg/factory/Nd4j.class");
    Optional<String> other = nd4jVersion().filter(found -> !found.equals(ND4J_VERSION));
    if (other.isPresent() && loader.getResource(BINDINGS + "Nd4jCpu.class") == null) {
      throw new BackendException(
          "nd4j: ND4J %s lacks the native interface that the adapter calls; %s"
              .formatted(other.get(), REMEDY));
    }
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

  /** Loads a class of JavaCPP, and so comes after {@link #checkJars}. */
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
