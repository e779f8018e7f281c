package org.isotensor.internal.generator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import org.isotensor.ForkedJvm;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Version 1 of the stream is frozen: if the digest differs, mend the code and not the digest. */
class SameBitsTest {
  private static final String DIGEST = "3da12a4a48e224c08676f06dd6766ec4";

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void onAnyNumberOfThreads(int threads) throws NoSuchAlgorithmException {
    assertThat(StreamDigest.digest(threads)).isEqualTo(DIGEST);
  }

  /** With -Xbatch, hot loops are certain to be compiled before the repeats end. */
  @ParameterizedTest
  @CsvSource({
    "1, -Xint",
    "3, -XX:TieredStopAtLevel=1",
    "8, -Xbatch -XX:UseAVX=0",
    "8, -Xbatch",
    "3, --add-modules=jdk.incubator.vector -XX:TieredStopAtLevel=1",
    "3, --add-modules=jdk.incubator.vector -Dvectors=true",
    "12, -Xbatch --add-modules=jdk.incubator.vector -Dvectors=true"
  })
  void inOtherJvms(String repeats, String options, @TempDir Path dir) throws Exception {
    assertThat(ForkedJvm.CURRENT.run(options, StreamDigest.class, repeats, dir)).endsWith(DIGEST);
  }
}
