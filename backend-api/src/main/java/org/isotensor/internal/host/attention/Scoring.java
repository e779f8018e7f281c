package org.isotensor.internal.host.attention;

import java.util.function.Function;
import org.isotensor.DType;
import org.isotensor.internal.host.elements.Cursor;
import org.isotensor.internal.host.elements.Elements;
import org.isotensor.internal.host.elements.Loan;
import org.isotensor.internal.host.elements.Scratch;
import org.isotensor.spi.AttentionInputs;
import org.isotensor.spi.Heads;
import org.isotensor.spi.Operand;
import org.jspecify.annotations.Nullable;

/**
 * The operands of attention, and the scores that they give. Work is cut into groups, each one key
 * head of one batch entry with the queries that use it, and a group into blocks of query rows.
 */
public record Scoring(
    HeadElements queries,
    HeadElements keys,
    HeadElements values,
    @Nullable HeadElements mask,
    double scale,
    long causalOffset) {
  /** The gradients of keys and values are summed block by block, so this decides their bits. */
  private static final int BLOCK_ROWS = 64;

  private static final int MOST_SCORES = 1 << 26;

  /** So many multiply-adds of a product take as long as cheap work on one element. */
  private static final int TERMS_PER_ELEMENT = 4;

  public static <H> Scoring of(AttentionInputs<H> inputs, Function<Operand<H>, Elements> reader) {
    Function<Heads<H>, HeadElements> open = x -> HeadElements.of(reader.apply(x.source()), x);
    Heads<H> mask = inputs.mask();
    return new Scoring(
        open.apply(inputs.queries()),
        open.apply(inputs.keys()),
        open.apply(inputs.values()),
        mask == null ? null : open.apply(mask),
        inputs.scale(),
        inputs.causalOffset());
  }

  DType dtype() {
    return queries.elements().dtype();
  }

  int groups() {
    return keys.batch() * keys.heads();
  }

  int rowsPerGroup() {
    return queries.length() * headsPerGroup();
  }

  int blockHeight() {
    return Math.min(rowsPerGroup(), Math.max(1, Math.min(BLOCK_ROWS, MOST_SCORES / keys.length())));
  }

  /** Estimates the work on so many query rows, for {@link Elements#grain}. */
  long cost(int rows) {
    double terms = (double) keys.length() * ((long) keys.size() + values.size());
    return (long) Math.ceil((rows + 4.0) * terms / TERMS_PER_ELEMENT);
  }

  /** Returns a group's part of any tensor with the heads of the queries or of the keys. */
  Rows rowsOf(HeadElements tensor, int group) {
    return tensor.group(group, keys.heads());
  }

  /** Returns how many keys the rows before {@code end} must be scored against: one at least. */
  int keysFor(int end) {
    return Math.max(1, reach(end - 1));
  }

  /** Returns some of a group's queries, times the scale. */
  Block scaledQueries(int group, int top, int height, Loan loan) {
    Block scaled = rowsOf(queries, group).read(top, height, loan);
    scaled.loops().scale(scaled.array(), 0, scaled.size(), scale);
    return scaled;
  }

  /** Returns the scores of {@link #scaledQueries}, with -inf for hidden keys. */
  Block scores(int group, int top, Block scaled, Block groupKeys, Loan loan) {
    int width = keysFor(top + scaled.height());
    Block scores = scaled.times(groupKeys.rows(0, width).transposed(), loan);
    if (mask != null) {
      applyMask(rowsOf(mask, group), top, scores);
    }
    for (int i = 0; i < scores.height(); i++) {
      int row = i * width;
      scores
          .loops()
          .fill(scores.array(), row + reach(top + i), row + width, Double.NEGATIVE_INFINITY);
    }
    return scores;
  }

  private int headsPerGroup() {
    return queries.heads() / keys.heads();
  }

  /** Returns the number of keys that causality lets a row see. */
  private int reach(int row) {
    return (int) Math.max(0, Math.min(keys.length(), row / headsPerGroup() + causalOffset + 1));
  }

  private static void applyMask(Rows mask, int top, Block scores) {
    DType dtype = mask.elements().dtype();
    int width = scores.width();
    Object row = Scratch.take(dtype, width);
    try (Cursor cursor = new Cursor(mask.elements())) {
      for (int i = 0; i < scores.height(); i++) {
        if (i == 0 || mask.start(top + i) != mask.start(top + i - 1)) {
          cursor.copy(mask.start(top + i), mask.columnStride(), row, 0, width);
        }
        if (dtype == DType.BOOL) {
          scores.loops().hide((byte[]) row, scores.array(), i * width, width);
        } else {
          scores.loops().addMask(row, scores.array(), i * width, width);
        }
      }
    }
    Scratch.give(dtype, row);
  }
}
