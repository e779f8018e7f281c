package org.isotensor.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeedTest {
  private static final Seed SEED = Seed.of(42, -7);

  /** The expected values are from Python's hashlib. */
  @Test
  void derivesTheDocumentedHashes() {
    assertThat(SEED.fold(-3)).hasToString("-7229988089885101580:7300065885152963680");
    assertThat(SEED.fold("a/é\ud800")).hasToString("5379879564053381167:-3755798419488511016");
    assertThat(SEED.split(2).get(1)).hasToString("-5460686780300506333:4129213312616348215");
  }

  @Test
  void differentDerivationsNeverMeet() {
    assertThat(
            List.of(
                SEED,
                SEED.fold(0),
                SEED.fold(""),
                SEED.fold("\0"),
                SEED.fold("\0\0\0\0"),
                SEED.fold("0"),
                SEED.split(1).get(0),
                SEED.fold("\ud800"),
                SEED.fold("\ud801"),
                SEED.fold("?"),
                SEED.fold("\ufffd"),
                SEED.fold("ab"),
                SEED.fold("a").fold("b"),
                SEED.fold(1).fold(2),
                SEED.fold(2).fold(1),
                SEED.fold(3),
                Seed.of(1).fold(1),
                Seed.of(2).fold(0),
                Seed.of(0, 1).fold(1)))
        .doesNotHaveDuplicates();
  }

  @Test
  void aLongerSplitBeginsWithTheShorter() {
    assertThat(SEED.split(0)).isEmpty();
    assertThat(SEED.split(5).subList(0, 3)).isEqualTo(SEED.split(3));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SEED.split(-1))
        .withMessage("split: n is -1, expected 0 or more");
  }

  @Test
  void isAValue() {
    assertThat(Seed.of(42))
        .isEqualTo(Seed.of(42, 0))
        .hasSameHashCodeAs(Seed.of(42, 0))
        .isNotEqualTo(SEED);
    assertThat(SEED.first()).isEqualTo(42);
    assertThat(SEED.second()).isEqualTo(-7);
  }

  @Test
  void textParsesBack() {
    Seed extreme = Seed.of(Long.MIN_VALUE, Long.MAX_VALUE);

    assertThat(Seed.parse(extreme.toString())).isEqualTo(extreme);
    assertThat(Seed.parse("42:-7")).isEqualTo(SEED);
    assertThat(Seed.parse(" 42 ")).isEqualTo(Seed.of(42));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "x", "1:", ":1", "1:2:3", "1.5", "9223372036854775808", "%s"})
  void otherTextIsRefused(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Seed.parse(text))
        .withMessageStartingWith("Seed.parse: text is \"%s\", expected", text);
  }

  @Test
  void seedsAndDistributionsSurviveSerialization() throws Exception {
    List<Object> values =
        List.of(SEED, Distribution.truncatedNormal(1, 2), Distribution.integers(3, 4));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(values);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      assertThat(in.readObject()).isEqualTo(values);
    }
  }
}
