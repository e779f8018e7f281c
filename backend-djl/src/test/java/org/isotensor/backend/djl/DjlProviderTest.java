package org.isotensor.backend.djl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.isotensor.BackendException;
import org.isotensor.BackendOptions;
import org.isotensor.Backends;
import org.isotensor.spi.BackendProvider;
import org.junit.jupiter.api.Test;

class DjlProviderTest {
  @Test
  void theProviderWorksWithNoClassOfDjlInReach() throws Exception {
    URL[] ours = {locationOf(DjlProvider.class), locationOf(BackendProvider.class)};
    try (URLClassLoader bare = new URLClassLoader(ours, ClassLoader.getPlatformClassLoader())) {
      Object provider = bare.loadClass(DjlProvider.class.getName()).getConstructor().newInstance();

      assertThat(provider.getClass().getMethod("engineVersion").invoke(provider))
          .isEqualTo("unknown");
      assertThatThrownBy(() -> createIn(bare))
          .cause()
          .hasMessageContaining("add the dependency ai.djl:api");
    }
  }

  @Test
  void aSecondClassLoaderIsNamedAsTheCause() throws Exception {
    Backends.open("djl").close();
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader second =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (int attempt = 0; attempt < 2; attempt++) {
        assertThatThrownBy(() -> createIn(second))
            .cause()
            .hasMessageContainingAll("another class loader", second.toString(), "both share")
            .hasMessageNotContaining("version");
      }
    }
  }

  @Test
  void reportsBothVersions() {
    assertThat(new DjlProvider().engineVersion())
        .isEqualTo("%s (PyTorch %s)", Installation.TESTED_DJL, Installation.TESTED_PYTORCH);
  }

  @Test
  void theBomAlignsDjlWithTheTestedVersions() throws Exception {
    assertThat(Files.readString(Path.of("../bom/pom.xml")))
        .contains(
            "<djl.version>" + Installation.TESTED_DJL + "<",
            "<pytorch.version>" + Installation.TESTED_PYTORCH + "<");
  }

  @Test
  void refusesUnknownSettings() {
    BackendOptions options = BackendOptions.defaults().withSetting("djl.device", "gpu");

    assertThatExceptionOfType(BackendException.class)
        .isThrownBy(() -> new DjlProvider().create(options))
        .withMessageContaining("djl.device is unknown");
  }

  private static void createIn(ClassLoader loader) throws ReflectiveOperationException {
    Class<?> options = loader.loadClass(BackendOptions.class.getName());
    Class<?> provider = loader.loadClass(DjlProvider.class.getName());
    provider
        .getMethod("create", options)
        .invoke(
            provider.getConstructor().newInstance(), options.getMethod("defaults").invoke(null));
  }

  private static URL locationOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation();
  }
}
