package org.isotensor.weights.internal.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.Text;

/** Tells formats apart by content, and says what a file is when it is none of them. */
public final class Sniffer {
  /** What needs a reader of its own. */
  public enum Kind {
    GRAPH_DEF,
    GRAPH_DEF_TEXT,
    ONNX,
    SAFETENSORS,
    SAFETENSORS_INDEX,
    NPY,
    NPZ
  }

  static final String PICKLE =
      "a Python pickle, such as a PyTorch .pt or .bin file, which is never loaded because that could run code; convert it to safetensors";

  private static final int HEAD_BYTES = 1 << 16;
  private static final String EXPECTED =
      "expected a GraphDef, ONNX, safetensors, .npy or .npz file";
  private static final Pattern GRAPH_TEXT =
      Pattern.compile("(?m)^\\h*+(node|versions|library)\\s*+:?\\s*+[{<\\[]");

  /** Patterns over the first bytes, read as Latin-1. */
  private static final List<Map.Entry<Pattern, String>> FOREIGN =
      List.of(
          foreign("\\x80[\\x02-\\x05]", PICKLE),
          foreign(
              "(.{512}|.{1024}|.{2048})?\\x89HDF\\r\\n",
              "an HDF5 file, such as Keras' .h5, which is not supported; save the weights as .npz or safetensors"),
          foreign("GGUF", "a GGUF file, which is not supported"),
          foreign(".{4}TFL3", "a TensorFlow Lite model, which is not supported"),
          foreign("\\x1f\\x8b", "a gzip archive; unpack it first"),
          foreign(".{257}ustar", "a tar archive; unpack it first"));

  private Sniffer() {}

  public static Kind kindOf(DataFile file) throws IOException {
    byte[] bytes = file.head(HEAD_BYTES);
    Optional<String> text = Text.preview(bytes);
    if (text.isPresent()) {
      return kindOfText(text.get().strip());
    }
    String head = new String(bytes, ISO_8859_1);
    // First, because the length that it starts with can look like any magic number.
    if (head.startsWith("{\"", 8)
        || (head.startsWith("\0\0\0\0", 4) && head.substring(8).stripLeading().startsWith("{"))) {
      return Kind.SAFETENSORS;
    }
    if (head.startsWith(NpyHeader.MAGIC)) {
      return Kind.NPY;
    }
    if (head.startsWith("PK\3\4") || head.startsWith("PK\5\6")) {
      return Kind.NPZ;
    }
    for (Map.Entry<Pattern, String> foreign : FOREIGN) {
      if (foreign.getKey().matcher(head).lookingAt()) {
        throw new FormatException(foreign.getValue());
      }
    }
    // A protobuf has no magic number, but writers put its first field first.
    return switch (bytes[0]) {
      case 0x0a -> Kind.GRAPH_DEF;
      case 0x08 -> Kind.ONNX;
      default ->
          throw new FormatException(
              "unknown format, starting with the bytes "
                  + HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(8, bytes.length))
                  + "; "
                  + EXPECTED);
    };
  }

  private static Kind kindOfText(String text) throws FormatException {
    if (text.isEmpty()) {
      throw new FormatException("the file is empty");
    }
    if (text.startsWith("version https://git-lfs.")) {
      throw new FormatException(
          "a Git LFS pointer, not the model; fetch the model with 'git lfs pull'");
    }
    if (text.startsWith("<")) {
      throw new FormatException("an HTML or XML page, not the model; the download probably failed");
    }
    if (text.startsWith("{")) {
      return Kind.SAFETENSORS_INDEX;
    }
    if (text.startsWith("saved_model_schema_version") || text.startsWith("meta_graphs")) {
      throw new FormatException(Protobufs.SAVED_MODEL);
    }
    if (GRAPH_TEXT.matcher(text).find()) {
      return Kind.GRAPH_DEF_TEXT;
    }
    throw new FormatException(
        "unknown format: text that starts with "
            + Messages.quote(text.lines().findFirst().orElse(""))
            + "; "
            + EXPECTED);
  }

  private static Map.Entry<Pattern, String> foreign(String start, String description) {
    return Map.entry(Pattern.compile(start, Pattern.DOTALL), description);
  }
}
