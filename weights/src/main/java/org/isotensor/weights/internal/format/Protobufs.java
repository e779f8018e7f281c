package org.isotensor.weights.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UnsafeByteOperations;
import java.io.IOException;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.isotensor.weights.internal.io.DataFile;
import org.isotensor.weights.internal.io.FormatException;
import org.isotensor.weights.internal.io.Limits;
import org.isotensor.weights.internal.io.Messages;
import org.isotensor.weights.internal.io.Text;
import org.isotensor.weights.internal.proto.Tf;

/** Parses binary and text protobufs within our limits. */
final class Protobufs {
  static final String SAVED_MODEL =
      "a TensorFlow SavedModel, not a GraphDef; freeze it first, with convert_variables_to_constants_v2";

  /**
   * The parser logs each field that it skips, which for our subset is most. In the jar, this logger
   * is only that of our own copy of protobuf. Held, or it is reset.
   */
  private static final Logger TEXT_LOG = Logger.getLogger(TextFormat.class.getName());

  private static final TextFormat.Parser TEXT =
      TextFormat.Parser.newBuilder()
          .setAllowUnknownFields(true)
          .setRecursionLimit(Limits.NESTING)
          .build();

  static {
    TEXT_LOG.setLevel(Level.OFF);
  }

  private Protobufs() {}

  static byte[] read(DataFile file) throws IOException {
    Limits.check("the graph's size in bytes", file.size(), Limits.GRAPH_BYTES);
    return file.head(Limits.GRAPH_BYTES);
  }

  /** Parses without copying the tensors' bytes. */
  static <M> M parse(Parser<M> parser, byte[] bytes, String format) throws FormatException {
    CodedInputStream input = UnsafeByteOperations.unsafeWrap(bytes).newCodedInput();
    input.enableAliasing(true);
    input.setRecursionLimit(Limits.NESTING);
    try {
      M message = parser.parseFrom(input);
      input.checkLastTagWas(0);
      return message;
    } catch (InvalidProtocolBufferException e) {
      String detail = String.valueOf(e.getMessage());
      throw new FormatException(
          detail.contains("truncated")
              ? "truncated or corrupt "
                  + format
                  + ": a field runs past the end of its message, in a file of "
                  + bytes.length
                  + " bytes"
              : "corrupt " + format + ": " + detail,
          e);
    }
  }

  static Tf.GraphDef parseText(String text) throws FormatException {
    Tf.GraphDef.Builder graph = Tf.GraphDef.newBuilder();
    try {
      // The parser ends a comment only at a line feed.
      TEXT.merge(text.contains("\n") ? text : text.replace('\r', '\n'), graph);
    } catch (TextFormat.ParseException e) {
      String detail =
          Messages.shorten(String.valueOf(e.getMessage()).replaceFirst("^\\d+:\\d+: ", ""));
      throw new FormatException(
          "truncated or malformed text GraphDef at line "
              + e.getLine()
              + ", column "
              + e.getColumn()
              + ": "
              + detail,
          e);
    }
    return graph.build();
  }

  static List<String> utf8(List<ByteString> strings) {
    return strings.stream().map(Protobufs::utf8).toList();
  }

  static String utf8(ByteString bytes) {
    return Text.decodeOrEscape(bytes.asReadOnlyByteBuffer(), UTF_8);
  }
}
