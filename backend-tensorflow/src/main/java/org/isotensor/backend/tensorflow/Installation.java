package org.isotensor.backend.tensorflow;

import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.isotensor.BackendException;

/** Looks at TensorFlow's jars as resources, so that none of their classes is loaded. */
final class Installation {
  private static final String OLDEST_JAVACPP = "1.5.11";
  private static final String TESTED_VERSION = "1.1.0";
  private static final Set<String> WARNINGS_GIVEN = ConcurrentHashMap.newKeySet();

  static final String REMEDY =
      "use the tested version, %s, of tensorflow-core-api and tensorflow-core-native, and import org.isotensor:bom"
          .formatted(TESTED_VERSION);

  private final ClassLoader loader;

  Installation(ClassLoader loader) {
    this.loader = loader;
  }

  String version() {
    return versions("org.tensorflow/tensorflow-core-api").stream().findFirst().orElse("unknown");
  }

  /** Throws, naming the remedy, unless all that TensorFlow needs on this platform is there. */
  void check() {
    String api = "org.tensorflow:tensorflow-core-api:" + TESTED_VERSION;
    String natives = "org.tensorflow:tensorflow-core-native:" + TESTED_VERSION;
    require("org/tensorflow/Tensor.class", "TensorFlow", api);
    require("org/tensorflow/internal/c_api/TF_Tensor.class", "TensorFlow's C API", natives);
    require(
        "org/bytedeco/javacpp/Pointer.class", "JavaCPP", "org.bytedeco:javacpp:" + OLDEST_JAVACPP);
    String platform =
        platform(System.getProperty("os.name", ""), System.getProperty("os.arch", ""));
    // JavaCPP's native jar has a version of its own, and must be as new as its classes.
    for (String found : versions("org.bytedeco/javacpp")) {
      if (Version.parse(found).compareTo(Version.parse(OLDEST_JAVACPP)) < 0) {
        throw new BackendException(
            ("tensorflow: JavaCPP is %s, expected %s or later; import org.isotensor:bom, or declare"
                    + " org.bytedeco:javacpp:%2$s both without a classifier and with %s")
                .formatted(found, OLDEST_JAVACPP, platform));
      }
    }
    require(
        "org/tensorflow/internal/c_api/" + platform + "/" + System.mapLibraryName("jnitensorflow"),
        "TensorFlow's native library",
        natives + " with the classifier " + platform);
    warnIfUntested("tensorflow-core-api");
    warnIfUntested("tensorflow-core-native");
  }

  /** Returns the classifier that JavaCPP uses for a system. */
  static String platform(String osName, String osArch) {
    String os = osName.toLowerCase(Locale.ROOT);
    String family = os.startsWith("mac") ? "macosx" : os.split(" ", -1)[0];
    return switch (osArch) {
      case "amd64" -> family + "-x86_64";
      case "aarch64" -> family + "-arm64";
      default -> family + "-" + osArch;
    };
  }

  /** Another version may well work, so it is not refused. */
  private void warnIfUntested(String artifact) {
    for (String found : versions("org.tensorflow/" + artifact)) {
      String warning =
          "tensorflow: %s is %s, which is untested, and the adapter calls its internals; if anything fails, %s"
              .formatted(artifact, found, REMEDY);
      if (!found.equals(TESTED_VERSION) && WARNINGS_GIVEN.add(warning)) {
        System.getLogger("org.isotensor").log(System.Logger.Level.WARNING, warning);
      }
    }
  }

  private void require(String resource, String what, String dependency) {
    if (loader.getResource(resource) == null) {
      throw new BackendException(
          "tensorflow: " + what + " is missing; add the dependency " + dependency);
    }
  }

  /** Returns the version of each jar of an artifact, which shading may have stripped. */
  private List<String> versions(String artifact) {
    String resource = "META-INF/maven/" + artifact + "/pom.properties";
    List<String> versions = new ArrayList<>();
    try {
      for (URL url : Collections.list(loader.getResources(resource))) {
        Properties pom = new Properties();
        try (InputStream in = url.openStream()) {
          pom.load(in);
        }
        if (pom.containsKey("version")) {
          versions.add(pom.getProperty("version"));
        }
      }
    } catch (IOException e) {
      throw new BackendException("tensorflow: cannot read " + resource + "; replace its jar", e);
    }
    return versions;
  }
}
