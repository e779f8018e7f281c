package org.isotensor.internal.replicas;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.isotensor.internal.shape.Checks;

/** Which rows of a batch each replica gets. */
public final class Shares {
  private static final String OP = Driver.OP;

  private Shares() {}

  /** Returns the index of a replica's first row; for {@code replica == count}, that of none. */
  public static long start(long rows, int count, int replica) {
    return rows / count * replica + Math.min(replica, rows % count);
  }

  public static <T> List<List<T>> split(List<T> rows, int count) {
    int size = Checks.notNull(OP, "rows", rows).size();
    return IntStream.range(0, count)
        .mapToObj(r -> rows.subList((int) start(size, count, r), (int) start(size, count, r + 1)))
        .toList();
  }

  /** Returns unmodifiable copies of a user's shares. */
  public static <T> List<List<T>> checked(List<? extends List<T>> shares, int count) {
    if (Checks.notNull(OP, "shares", shares).size() != count) {
      throw Checks.invalid(
          OP, "the number of shares", shares.size(), count + ", one for each replica");
    }
    List<List<T>> copies = new ArrayList<>();
    for (List<T> share : shares) {
      copies.add(Checks.notNull(OP, "a share", share).stream().toList());
    }
    checkNotEmpty(copies.stream().mapToLong(List::size).sum());
    return copies;
  }

  public static void checkNotEmpty(long rows) {
    Checks.atLeast(OP, "the number of rows", rows, 1);
  }
}
