package org.isotensor.backend.djl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ai.djl.pytorch.engine.PtNDManager;
import ai.djl.pytorch.engine.PtSymbolBlock;
import ai.djl.pytorch.jni.JniUtils;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Compiles TorchScript, which reaches what DJL has no call for. DJL loads only saved modules, so
 * this writes the smallest archive that PyTorch takes for one.
 */
final class TorchScript {
  private static final String CLASS =
      """
      class Script(Module):
        __parameters__ = []
        __buffers__ = []
        training : bool
      """;

  /** Python's pickle of a {@code Script} whose {@code training} is false. */
  private static final String INSTANCE =
      "\200\2c__torch__\nScript\n)\201}(X\10\0\0\0training\211ub.";

  /** Python's pickle of an empty tuple. */
  private static final String NO_CONSTANTS = "\200\2).";

  /** An entry without a time makes the JDK settle the process's time zone. */
  private static final LocalDateTime ANY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  private TorchScript() {}

  /** Returns a module with these methods, whose {@code self} is a {@code __torch__.Script}. */
  static PtSymbolBlock compile(PtNDManager manager, String methods) {
    Map<String, String> files =
        Map.of(
            "script/version",
            "10",
            "script/code/__torch__.py",
            CLASS + methods.indent(2),
            "script/data.pkl",
            INSTANCE,
            "script/constants.pkl",
            NO_CONSTANTS);
    try {
      return JniUtils.loadModule(manager, new ByteArrayInputStream(zip(files)), false, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] zip(Map<String, String> files) throws IOException {
    ByteArrayOutputStream archive = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(archive)) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(ANY_TIME);
        zip.putNextEntry(entry);
        zip.write(file.getValue().getBytes(ISO_8859_1));
      }
    }
    return archive.toByteArray();
  }
}
