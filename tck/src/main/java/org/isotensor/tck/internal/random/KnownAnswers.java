package org.isotensor.tck.internal.random;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Region;
import org.isotensor.Shape;
import org.isotensor.Tensor;
import org.isotensor.random.Distribution;
import org.isotensor.random.Seed;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Context;
import org.isotensor.tck.internal.Elements;
import org.isotensor.tck.internal.Expect;
import org.isotensor.tck.internal.Samples;

/** TensorFlow's answers, from {@code random.tsv}. */
final class KnownAnswers {
  private KnownAnswers() {}

  /** Some elements of one stream, from {@code offset} on. */
  record Row(Distribution distribution, Seed seed, long offset, Elements values) {
    /** Uniform values are exact. TensorFlow's normal ones use its platform's sine and logarithm. */
    double tolerance() {
      return distribution instanceof Distribution.Normal normal
          ? normal.stddev() * (values.dtype() == DType.FLOAT32 ? 4e-6 : 1e-12)
          : 0;
    }
  }

  static List<Check> all() {
    return Check.each("3.1", "TensorFlow's answers", Samples.FLOATS, KnownAnswers::check);
  }

  static List<Row> rows() {
    return linesOf("random.tsv").map(KnownAnswers::parse).toList();
  }

  /** Returns the lines of one of this package's tables, after its heading. */
  static Stream<String> linesOf(String file) {
    try (InputStream table = Objects.requireNonNull(KnownAnswers.class.getResourceAsStream(file))) {
      return new String(table.readAllBytes(), StandardCharsets.UTF_8).lines().skip(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void check(Context c, DType dtype) {
    List<Row> rows = rows().stream().filter(row -> row.values().dtype() == dtype).toList();
    c.expect("random.tsv").equal("rows of " + dtype, 36, rows.size());
    for (Row row : rows) {
      int count = row.values().size();
      Shape whole = Shape.of(row.offset() + count);
      Tensor drawn =
          row.offset() == 0
              ? c.backend().random(row.distribution(), whole, dtype, row.seed())
              : c.backend()
                  .random(
                      row.distribution(),
                      whole,
                      dtype,
                      row.seed(),
                      Region.of(new long[] {row.offset()}, new long[] {count}));
      Expect expect =
          StreamChecks.expectDraw(c, row.distribution(), dtype, row.seed())
              .with("from element " + row.offset());
      expect
          .type(dtype, Shape.of(count), drawn)
          .close(row.values().toDoubles(), drawn.toDoubleArray(), i -> row.tolerance());
    }
  }

  private static Row parse(String line) {
    String[] cells = line.split("\t", -1);
    DType dtype = DType.valueOf(cells[1].toUpperCase(Locale.ROOT));
    double p1 = Double.parseDouble(cells[4]);
    double p2 = Double.parseDouble(cells[5]);
    double[] values =
        Stream.of(cells[7].split(",", -1))
            .mapToDouble(
                text -> dtype == DType.FLOAT32 ? Float.parseFloat(text) : Double.parseDouble(text))
            .toArray();
    return new Row(
        cells[0].equals("uniform") ? Distribution.uniform(p1, p2) : Distribution.normal(p1, p2),
        Seed.of(Long.parseLong(cells[2]), Long.parseLong(cells[3])),
        Long.parseLong(cells[6]),
        Elements.of(dtype, values));
  }
}
