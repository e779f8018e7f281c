package org.isotensor.tck.internal.coverage;

import static org.isotensor.DType.FLOAT32;
import static org.isotensor.tck.internal.compute.AttentionOps.CAUSAL;
import static org.isotensor.tck.internal.compute.AttentionOps.PLAIN;
import static org.isotensor.tck.internal.compute.AttentionOps.attention;
import static org.isotensor.tck.internal.compute.AttentionOps.gradient;
import static org.isotensor.tck.internal.compute.AttentionOps.ofViews;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.ViewOf.ALL;
import static org.isotensor.tck.internal.coverage.Input.mask;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.row;

import java.util.List;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.Op;

/** The rows of {@link KernelTable} for attention. */
final class AttentionRows {
  /** Batches of {@code h} heads, with {@code l} queries and {@code n} keys of size {@code d}. */
  private static final Form HEADS =
      Form.form(
          "bhlnd",
          "2x2x3x4x6",
          "7x2x5x5x5",
          "37x1x2x3x1031",
          """
          1x1x8x8x8 1x1x64x32x64 1x2x65x70x3 1x4x1x531x8 1x1x193x515x1 1x256x2x3x2 140x1x16x16x2
          141x1x8x8x128
          """);

  /** Only with one head does a result reach the next kernel as it is, and not through a view. */
  private static final Form ONE_SMALL_HEAD =
      new Form(HEADS.small().with('h', 1), HEADS.square(), HEADS.large(), HEADS.thresholds());

  private static final List<DType> SINGLE = List.of(FLOAT32);
  private static final Input QUERIES = values("bhld");
  private static final Input KEYS = values("bhnd");
  private static final Input SHARED_KEYS = values("b1nd");
  private static final Input MASK = values("b1ln");

  /** Its upstream gradient is a transposed view. */
  private static final Op OF_KEYS = ofViews(gradient(CAUSAL, 1), ALL, ALL, ALL, ALL.swapped());

  private AttentionRows() {}

  static List<Row> all() {
    return List.of(
        row(
            "attention",
            ONE_SMALL_HEAD.of("17.2", FLOATS, attention(PLAIN), QUERIES, KEYS, KEYS),
            HEADS.of("17.3", SINGLE, attention(CAUSAL), QUERIES, KEYS, KEYS),
            HEADS.of("17.3", SINGLE, attention(PLAIN), QUERIES, SHARED_KEYS, SHARED_KEYS, MASK),
            HEADS.of("17.3", SINGLE, attention(CAUSAL), QUERIES, KEYS, KEYS, mask("b11n"))),
        row(
            "attentionGradient",
            ONE_SMALL_HEAD.of("17.5", FLOATS, gradient(PLAIN, 0), QUERIES, KEYS, KEYS, QUERIES),
            HEADS.of("17.5", SINGLE, OF_KEYS, QUERIES, KEYS, KEYS, values("bhdl")),
            HEADS.of(
                "17.5",
                SINGLE,
                gradient(PLAIN, 2),
                QUERIES,
                SHARED_KEYS,
                SHARED_KEYS,
                MASK,
                QUERIES)));
  }
}
