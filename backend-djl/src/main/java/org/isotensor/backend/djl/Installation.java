package org.isotensor.backend.djl;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor.Version;
import java.net.URL;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.isotensor.BackendException;
import org.jspecify.annotations.Nullable;

/** Reads the descriptors in DJL's jars, to rule out each case in which DJL downloads a library. */
final class Installation {
  static final String TESTED_DJL = "0.36.0";
  static final String TESTED_PYTORCH = "2.7.1";

  /** The oldest DJL that an error offers to keep. */
  private static final String OLDEST_DJL = "0.33.0";

  private static final String ENGINE = "pytorch-engine.properties";
  private static final String ALIGN =
      "use DJL %s throughout: import org.isotensor:bom, and remove your own versions of DJL's artifacts"
          .formatted(TESTED_DJL);

  private final ClassLoader loader;

  Installation(ClassLoader loader) {
    this.loader = loader;
  }

  String version() {
    return loader.getResource(ENGINE) == null
        ? "unknown"
        : "%s (PyTorch %s)".formatted(djl(), expectedPytorch());
  }

  /** Throws, naming the dependency, unless DJL's classes are there. */
  void checkClasses() {
    if (loader.getResource("ai/djl/engine/Engine.class") == null) {
      throw missing("DJL", "ai.djl:api:" + TESTED_DJL);
    }
    if (loader.getResource(ENGINE) == null) {
      throw missing("DJL's PyTorch engine", "ai.djl.pytorch:pytorch-engine:" + TESTED_DJL);
    }
  }

  /** Throws, naming the remedy, unless DJL can load PyTorch without a download. */
  void checkNatives(NativeBuild build, Switches switches) {
    String pytorch = build.version();
    String requested = switches.get("PYTORCH_VERSION");
    if (holdsPytorch(switches.get("PYTORCH_LIBRARY_PATH"))) {
      pytorch = requested == null || requested.isEmpty() ? pytorch : requested;
    } else if (!build.bundled()) {
      throw noBuild(build.classifier());
    } else if (requested != null && !pytorch.startsWith(requested)) {
      throw new BackendException(
          "djl: PYTORCH_VERSION is \"%s\", which DJL would download; unset it to use %s"
              .formatted(requested, pytorch));
    }
    checkJni(pytorch.replaceFirst("-.*", ""));
  }

  /** Describes the versions and how to change them, unless they are the tested ones. */
  Optional<String> untested(String pytorch) {
    String api = property("ai/djl/engine/api.properties", "djl_version");
    if (api.equals(TESTED_DJL) && djl().equals(TESTED_DJL) && pytorch.equals(TESTED_PYTORCH)) {
      return Optional.empty();
    }
    return Optional.of(
        ("this is DJL's api %s, its pytorch-engine %s and PyTorch %s, but the adapter calls their"
                + " internals and is tested only with DJL %s and PyTorch %s; %s")
            .formatted(api, djl(), pytorch, TESTED_DJL, TESTED_PYTORCH, ALIGN));
  }

  /** Returns the version of PyTorch that this DJL was made for. */
  String expectedPytorch() {
    return property(ENGINE, "pytorch_version");
  }

  private String djl() {
    return property(ENGINE, "djl_version");
  }

  /** A JNI library joins one DJL to one PyTorch, and not every pair has one. */
  private void checkJni(String pytorch) {
    String found = property("jnilib/pytorch.properties", "jni_version");
    if (found.startsWith(pytorch + "-" + djl())) {
      return;
    }
    String declare = "declare ai.djl.pytorch:pytorch-jni:" + expectedPytorch() + "-" + djl();
    if (!pytorch.equals(expectedPytorch())) {
      declare +=
          " and natives of that PyTorch, such as ai.djl.pytorch:pytorch-native-cpu:"
              + expectedPytorch();
    }
    String remedy = ALIGN;
    if (djl().equals(TESTED_DJL)) {
      remedy = declare;
    } else if (isBetween(OLDEST_DJL, djl(), TESTED_DJL)) {
      remedy += "; or keep DJL " + djl() + ", and " + declare;
    }
    throw new BackendException(
        "djl: no JNI library joins DJL %s to PyTorch %s (found: %s); %s"
            .formatted(djl(), pytorch, found, remedy));
  }

  private BackendException noBuild(String classifier) {
    List<String> unusable =
        read("native/lib/pytorch.properties")
            .filter(build -> classifier.equals(build.get("classifier")))
            .filter(build -> !build.containsKey("placeholder"))
            .map(build -> build.getProperty("flavor", ""))
            .toList();
    String add =
        "add the dependency ai.djl.pytorch:pytorch-native-cpu:%s with the classifier %s"
            .formatted(expectedPytorch(), classifier);
    return new BackendException(
        unusable.isEmpty()
            ? ("djl: PyTorch's native library is missing; %s, or, to use a build that DJL"
                    + " downloads, call Engine.getEngine(\"PyTorch\") before you open this engine")
                .formatted(add)
            : ("djl: DJL finds no GPU with a CUDA runtime for PyTorch's build %s, and would download"
                    + " another; install that runtime, or %s, which DJL takes only where it finds none")
                .formatted(String.join(" or ", unusable), add));
  }

  /** DJL takes each entry of the path for the library itself or for its directory. */
  private static boolean holdsPytorch(@Nullable String path) {
    String library = System.mapLibraryName("torch");
    return path != null
        && Stream.of(path.split(File.pathSeparator))
            .map(File::new)
            .flatMap(entry -> Stream.of(entry, new File(entry, library)))
            .anyMatch(file -> file.getName().equals(library) && file.isFile());
  }

  private static boolean isBetween(String oldest, String version, String newest) {
    Version parsed = Version.parse(version);
    return parsed.compareTo(Version.parse(oldest)) >= 0
        && parsed.compareTo(Version.parse(newest)) <= 0;
  }

  /** Reads the first descriptor of this name, as DJL does. */
  private String property(String resource, String key) {
    return read(resource).findFirst().map(found -> found.getProperty(key)).orElse("none");
  }

  private Stream<Properties> read(String resource) {
    return loader.resources(resource).map(Installation::parse);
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
