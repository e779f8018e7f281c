package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.FLOAT64;
import static org.isotensor.DType.INT32;
import static org.isotensor.DType.INT64;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.Check;
import org.isotensor.tck.internal.Samples;

/** The cases that make up one check of a rule, for each of some dtypes. */
public record Family(
    String rule,
    String title,
    List<DType> dtypes,
    Function<DType, Stream<DType>> alsoNeeds,
    boolean isSmall,
    Consumer<Cases> body) {
  public static final List<DType> FLOATS = List.of(FLOAT32, FLOAT64);
  public static final List<DType> INTEGERS = List.of(INT32, INT64);
  public static final List<DType> NUMBERS = List.of(FLOAT32, FLOAT64, INT32, INT64);
  public static final List<DType> ALL = List.of(FLOAT32, FLOAT64, INT32, INT64, BOOL);

  /** Returns a family of quick cases, which the rules about all operations run again. */
  static Family of(String rule, String title, List<DType> dtypes, Consumer<Cases> body) {
    return new Family(rule, title, dtypes, Stream::of, true, body);
  }

  /** Returns a family whose cases take long enough to be run only once. */
  static Family large(String rule, String title, List<DType> dtypes, Consumer<Cases> body) {
    return new Family(rule, title, dtypes, Stream::of, false, body);
  }

  Family needs(DType... more) {
    return needsFor(Samples.ALL_DTYPES, more);
  }

  /** Booleans are ordered as {@code INT32}. */
  Family ordering() {
    return needsFor(List.of(BOOL), INT32);
  }

  /** Everything but floats is summed as {@code INT64}. */
  Family summing() {
    return needsFor(List.of(INT32, BOOL), INT64);
  }

  private Family needsFor(List<DType> some, DType... more) {
    Function<DType, Stream<DType>> needs =
        dtype ->
            Stream.concat(
                alsoNeeds.apply(dtype), some.contains(dtype) ? Stream.of(more) : Stream.empty());
    return new Family(rule, title, dtypes, needs, isSmall, body);
  }

  boolean applies(DType dtype, Set<DType> held) {
    return dtypes.contains(dtype) && alsoNeeds.apply(dtype).allMatch(held::contains);
  }

  void forEach(DType dtype, int maxRank, Consumer<Case> action) {
    body.accept(new Cases(dtype, maxRank, (title + dtype).hashCode() >>> 1, action));
  }

  Stream<Check> checks() {
    return dtypes.stream()
        .map(
            dtype ->
                Check.of(
                        rule,
                        title + ", " + dtype,
                        c -> forEach(dtype, c.backend().maxRank(), one -> one.check(c)))
                    .needs(alsoNeeds.apply(dtype).toArray(DType[]::new)));
  }
}
