import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes Consumer.java with the README's first Java block in it: {@code README OUTPUT}. */
public final class FillIn {
  private static final String MARKER = "// The block goes here.";

  private FillIn() {}

  public static void main(String[] args) throws IOException {
    Matcher block = Pattern.compile("(?s)```java\\R(.*?)```").matcher(Files.readString(Path.of(args[0])));
    String template = Files.readString(Path.of("template/Consumer.java"));
    if (!block.find() || !template.contains(MARKER)) {
      throw new IllegalStateException("the README has no Java block, or the template no marker");
    }
    Path output = Files.createDirectories(Path.of(args[1], "consumer")).resolve("Consumer.java");
    Files.writeString(output, template.replace(MARKER, block.group(1)));
  }
}
