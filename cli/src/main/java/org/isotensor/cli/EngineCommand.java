package org.isotensor.cli;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.isotensor.Backends;
import org.isotensor.Discovery;
import org.isotensor.spi.BackendProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that works with the built-in engines and those on a class path of the user's. */
abstract class EngineCommand implements Callable<Integer> {
  static final String JAVA = "java";

  private static final String SERVICE_HINT =
      "; an engine on --classpath is found only if its jar or directory has a file META-INF/services/"
          + BackendProvider.class.getName()
          + " that names its provider class";

  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--classpath",
      paramLabel = "JARS",
      description = "Jars and directories with more engines, written as for java -cp.")
  private List<String> classPaths = new ArrayList<>();

  /** Does the work, and returns the exit status. */
  abstract int run(Discovery found, PrintWriter out) throws IOException;

  @Override
  public final Integer call() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader previous = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(urls(), getClass().getClassLoader())) {
      // Some libraries look for their own resources through the context class loader.
      thread.setContextClassLoader(loader);
      return run(Backends.discover(loader), spec.commandLine().getOut());
    } finally {
      thread.setContextClassLoader(previous);
    }
  }

  final Progress progress() {
    return new Progress(spec.commandLine().getErr());
  }

  final void warn(String message) {
    Main.say(spec.commandLine().getErr(), message);
  }

  /** Returns the named engines; with no names, all of them, so that a broken one is an error. */
  final List<BackendProvider> select(Discovery found, List<String> names) {
    if (!names.isEmpty()) {
      return names.stream().map(name -> named(found, name)).distinct().toList();
    }
    if (!found.failures().isEmpty()) {
      throw new IllegalArgumentException(
          String.join("; ", found.failures()) + "; name the other engines with --backends");
    }
    return javaFirst(found);
  }

  static List<BackendProvider> javaFirst(Discovery found) {
    return found.providers().stream()
        .sorted(Comparator.comparing(provider -> !provider.name().equals(JAVA)))
        .toList();
  }

  final BackendProvider named(Discovery found, String name) {
    for (BackendProvider provider : found.providers()) {
      if (provider.name().equalsIgnoreCase(name.strip())) {
        return provider;
      }
    }
    throw new IllegalArgumentException(
        "there is no engine \"%s\"; found %s%s%s"
            .formatted(
                name,
                javaFirst(found).stream().map(BackendProvider::name).collect(joining(", ")),
                found.failures().stream().map(failure -> "; " + failure).collect(joining()),
                classPaths.isEmpty() ? "" : SERVICE_HINT));
  }

  private URL[] urls() throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String classPath : classPaths) {
      for (String entry : classPath.split(File.pathSeparator, -1)) {
        for (Path path : expand(entry)) {
          urls.add(path.toRealPath().toUri().toURL());
        }
      }
    }
    return urls.toArray(URL[]::new);
  }

  private static List<Path> expand(String entry) throws IOException {
    if (!entry.endsWith("*")) {
      return entry.isEmpty() ? List.of() : List.of(Path.of(entry));
    }
    List<Path> jars = new ArrayList<>();
    Path directory = Path.of(entry.substring(0, entry.length() - 1));
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(directory, "*.jar")) {
      stream.forEach(jars::add);
    }
    return jars.stream().sorted().toList();
  }
}
