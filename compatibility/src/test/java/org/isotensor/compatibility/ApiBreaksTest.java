package org.isotensor.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The comparison itself, on types of one line. A row starts with a package below ours. */
class ApiBreaksTest {
  @TempDir Path dir;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''        | interface T { T f(int... a); } | interface T extends U {} / interface U { T f(int... a); }
          ''        | interface T { T f(); } | interface T extends U {} / interface U extends V {} / interface V { T f(); }
          ''        | interface T { default void f() {} } | interface T extends U {} / interface U { void f(); }
          ''        | interface T { void f(); } | interface T { default void f() {} }
          ''        | interface T {} | interface T extends U { void f(); } / interface U { void g(); }
          ''        | interface T extends U {} / interface U { void f(); } | interface T extends V {} / interface V extends U {} / interface U { void f(); }
          ''        | enum T { A } | enum T { A, B }
          ''        | class T { void f() {} private int x; static class N { public int y; } } | class T {}
          .spi      | interface T {} | interface T { default void f() {} static void g() {} }
          .spi      | interface T { default void f() {} } | interface T extends U {} / interface U { default void f() {} }
          .spi      | interface T { void f(); } | interface T extends U {} / interface U { void f(); }
          .random   | sealed interface T { record R() implements T {} } | sealed interface T { int n(); record R() implements T { public int n() { return 0; } } }
          .internal | class T {} | class U {}
          .internal.a | class T {} | class U {}
          """)
  void accepts(String below, String before, String after) throws Exception {
    assertThat(breaks(below, before, after)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''    | class T {} | class U {} | T: class removed
          ''    | class T {} | final class T {} | T: class now not extendable
          ''    | class T {} | class T { private T() {} } | T.T(): constructor
          ''    | class T { public int x; } | class T {} | T.x: field removed
          ''    | class T { protected void f() {} } | class T {} | T.f(): method removed
          ''    | class T { public void f() {} } | class T { void f() {} } | T.f(): method less accessible
          ''    | interface T { void f(int a); } | interface T { void f(long a); } | T.f(int): method removed
          ''    | interface T { T f(); } | interface T { Object f(); } | T.f(): method return type
          ''    | interface T { Comparable<T> f(); } | interface T { Comparable<String> f(); } | T.f(): method return type generics
          ''    | interface T { void f(Comparable<T> a); } | interface T { void f(Comparable<String> a); } | method parameter generics
          ''    | interface T { void f(); } | interface T { void f() throws Exception; } | T.f(): method now throws
          ''    | interface T extends AutoCloseable {} | interface T {} | interface removed
          ''    | interface T extends AutoCloseable { void close(); } | interface T extends AutoCloseable {} | T.close(): m
          ''    | interface T { void f(int... a); } | interface T extends U {} / interface U { void f(int[] a); } | T.f(int[]): m
          ''    | interface T { T f(); } | interface T extends U {} / interface U { U f(); } | T.f(): m
          ''    | interface T { Comparable<T> f(); } | interface T extends U {} / interface U { Comparable<U> f(); } | T.f(): m
          ''    | interface T { static void f() {} } | interface T extends U {} / interface U { static void f() {} } | T.f(): m
          ''    | interface GradientFunction {} | interface GradientFunction { void f(); } | f(): method added to interface
          .init | interface T {} | interface T { void f(); } | T.f(): method added to interface
          .init | interface T {} | sealed interface T { record R() implements T {} } | T: now sealed
          .spi  | interface T {} | interface T extends U {} / interface U { void f(); } | abstract
          .spi  | interface T { default void f() {} } | interface T { void f(); } | T.f(): method now abstract
          .spi  | interface T { default void f() {} } | interface T extends U {} / interface U { void f(); } | T.f(): m
          .spi  | enum T { A } | enum T { A, B } | T.B: constant added to a closed enum
          .tck  | abstract class T {} | abstract class T { protected abstract void f(); } | T.f(): method abstract added
          """)
  void refuses(String below, String before, String after, String expected) throws Exception {
    assertThat(breaks(below, before, after)).anySatisfy(b -> assertThat(b).contains(expected));
  }

  private List<String> breaks(String below, String before, String after) throws Exception {
    Path oldJar = jar("old", below, before);
    Path newJar = jar("new", below, after);
    return ApiBreaks.between(oldJar, List.of(oldJar), newJar, List.of(newJar));
  }

  /** Compiles public types, which slashes separate. */
  private Path jar(String name, String below, String types) throws Exception {
    Path folder = Files.createDirectory(dir.resolve(name));
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
    for (String type : types.split(" / ", -1)) {
      Path file = folder.resolve(type.replaceFirst("[a-z ]+(\\w+).*", "$1.java"));
      Files.writeString(file, "package org.isotensor" + below + "; public " + type);
      arguments.add(file.toString());
    }
    Path jar = dir.resolve(name + ".jar");
    run("javac", arguments.toArray(String[]::new));
    run("jar", "cf", jar.toString(), "-C", folder.toString(), "org");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
