import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the README's first Java block and Consumer.java as a package: {@code README OUTPUT}. */
public final class FillIn {
  private FillIn() {}

  public static void main(String[] args) throws IOException {
    Matcher block = Pattern.compile("(?s)```java\\R(.*?)```").matcher(Files.readString(Path.of(args[0])));
    if (!block.find()) {
      throw new IllegalStateException("the README has no Java block");
    }
    Path output = Files.createDirectories(Path.of(args[1], "consumer"));
    // A named module can hold no class outside a package.
    Files.writeString(output.resolve("Example.java"), "package consumer;\n\n" + block.group(1));
    Files.writeString(output.resolve("Consumer.java"), Files.readString(Path.of("template/Consumer.java")));
  }
}
