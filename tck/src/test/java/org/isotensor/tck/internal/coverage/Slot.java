package org.isotensor.tck.internal.coverage;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.isotensor.DType;
import org.isotensor.tck.internal.coverage.Call.Values;

/** A position among a kernel's operands, with all the operands that it was seen to hold. */
record Slot(int position, List<Values> seen) {
  /**
   * Returns the positions whose values a caller chooses. That leaves out what is always another
   * kernel's result, such as the statistics that a forward kernel keeps for its backward kernel.
   */
  static List<Slot> open(List<Call> calls) {
    IntSummaryStatistics counts =
        calls.stream().mapToInt(call -> call.operands.size()).summaryStatistics();
    // A list of any length counts as two operands.
    int positions = Math.max(counts.getMin(), Math.min(counts.getMax(), 2));
    return IntStream.range(0, positions)
        .mapToObj(
            i ->
                new Slot(
                    i,
                    calls.stream().map(call -> call.operand(i)).filter(Values::isPresent).toList()))
        .filter(slot -> !slot.isAlwaysAResult())
        .toList();
  }

  private boolean isAlwaysAResult() {
    return !seen.isEmpty() && seen.stream().noneMatch(x -> x.makers().isEmpty());
  }

  Values in(Call call) {
    return call.operand(position);
  }

  Set<DType> dtypes() {
    return seen.stream().map(Values::dtype).collect(Collectors.toSet());
  }

  /** Says whether it never had two axes longer than 1, as a bias has not. */
  boolean isVector() {
    return seen.stream()
        .allMatch(x -> Arrays.stream(x.shape().toLongArray()).filter(n -> n > 1).count() <= 1);
  }

  boolean isScalar() {
    return seen.stream().allMatch(x -> x.shape().size() == 1);
  }

  /** Says whether one tensor could stand here and in another position of this call. */
  boolean matches(Slot other, Call call) {
    return other.position != position
        && in(call).isPresent()
        && in(call).dtype() == other.in(call).dtype()
        && in(call).shape().equals(other.in(call).shape());
  }

  @Override
  public String toString() {
    return "operand " + position;
  }
}
