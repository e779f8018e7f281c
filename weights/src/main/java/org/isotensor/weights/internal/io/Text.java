package org.isotensor.weights.internal.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import java.util.Optional;

/** Decodes text files: UTF-8, or UTF-16 as Windows tools write it. */
public final class Text {
  private Text() {}

  /** Decodes a whole file, without its byte-order mark. */
  public static String decode(byte[] bytes) throws FormatException {
    return withoutMark(decode(bytes, charset(bytes)));
  }

  public static String decode(byte[] bytes, Charset charset) throws FormatException {
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      return charset.newDecoder().decode(input).toString();
    } catch (CharacterCodingException e) {
      throw new FormatException(
          "the text is not valid " + charset + " at byte " + input.position(), e);
    }
  }

  /** Decodes a value that may be binary: each byte that is not text becomes an escape, \xff. */
  public static String decodeOrEscape(ByteBuffer bytes, Charset charset) {
    CharsetDecoder decoder = charset.newDecoder();
    CharBuffer piece = CharBuffer.allocate(bytes.remaining());
    StringBuilder text = new StringBuilder();
    while (bytes.hasRemaining()) {
      boolean malformed = decoder.decode(bytes, piece.clear(), true).isError();
      text.append(piece.flip());
      if (malformed) {
        text.append("\\x").append(HexFormat.of().toHexDigits(bytes.get()));
      }
    }
    return text.toString();
  }

  /** Decodes the start of a file, which may end inside a character, or gives nothing if binary. */
  public static Optional<String> preview(byte[] head) {
    String text = withoutMark(new String(head, charset(head)));
    boolean binary = text.chars().anyMatch(c -> c < ' ' && "\t\n\f\r".indexOf(c) < 0);
    return binary ? Optional.empty() : Optional.of(text);
  }

  private static Charset charset(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    return mark == 0xfeff || mark == 0xfffe ? UTF_16 : UTF_8;
  }

  private static String withoutMark(String text) {
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }
}
