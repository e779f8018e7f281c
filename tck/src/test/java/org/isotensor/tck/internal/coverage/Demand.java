package org.isotensor.tck.internal.coverage;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Shape;
import org.isotensor.tck.KernelArguments;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.coverage.Call.Content;
import org.jspecify.annotations.Nullable;

/**
 * A situation that a kernel must meet in the kit. Which ones apply follows from the kernel's
 * signature and from the kinds of operands that it was seen with, never from its name.
 *
 * @param test takes a call, and the kernel's earlier calls on the same engine
 */
record Demand(Kind kind, String description, BiPredicate<Call, List<Call>> test) {
  private static final int LARGE = 1 << 16;
  private static final int FAR = 1 << 24;

  /** The usual tiles and shares of a thread, as powers of two. */
  private static final List<Integer> THRESHOLDS = List.of(0, 8, 11, 14, 16, 17, 20, 24);

  enum Kind {
    SIZE(""),
    FAR_OFFSET(""),
    SPECIAL_VALUE(""),
    NEUTRAL_VALUE(""),
    ONE_TENSOR_TWICE(""),
    SAME_SHAPES("6.3"),
    RESULT_AS_OPERAND("6.5"),
    THREADS("6.7");

    /** The rule that a fault in this situation breaks, or empty for the kernel's own. */
    private final String rule;

    Kind(String rule) {
      this.rule = rule;
    }

    boolean belongsTo(String checked) {
      return rule.isEmpty() ? !checked.startsWith("6.") : rule.equals(checked);
    }
  }

  /** Returns what a kernel must meet, given the calls that each kernel was seen with. */
  static List<Demand> of(Method kernel, Map<String, List<Call>> seen) {
    List<Call> calls = seen.get(kernel.getName());
    List<Slot> slots = Slot.open(calls);
    return Stream.of(
            sizes(slots),
            choices(kernel),
            absences(kernel),
            farOffsets(calls),
            specialValues(kernel, slots),
            neutralValues(slots),
            oneTensorTwice(slots, calls),
            sameShapes(calls),
            resultsAsOperands(slots, seen),
            Stream.of(threads()))
        .flatMap(some -> some)
        .toList();
  }

  private static Demand of(Kind kind, String description, Predicate<Call> test) {
    return new Demand(kind, description, (call, earlier) -> test.test(call));
  }

  /** Demands a call with the shapes of an earlier one, from which it differs in some way. */
  private static Demand after(Kind kind, String description, BiPredicate<Call, Call> differs) {
    return new Demand(
        kind,
        description,
        (call, earlier) ->
            earlier.stream().anyMatch(e -> e.shapes.equals(call.shapes) && differs.test(e, call)));
  }

  private static Stream<Demand> sizes(List<Slot> slots) {
    List<Demand> demands = new ArrayList<>();
    for (int i = 1; i < THRESHOLDS.size(); i++) {
      int from = THRESHOLDS.get(i - 1);
      int to = THRESHOLDS.get(i);
      demands.add(
          size(
              "2^%d to 2^%d elements".formatted(from, to),
              call -> call.size() > 1 << from && call.size() <= 1 << to));
    }
    demands.add(size("axes aligned to 8 only", call -> aligned(call, 8) && !aligned(call, 16)));
    demands.add(size("axes aligned to 16", call -> aligned(call, 16) && call.size() >= 1 << 12));
    demands.add(
        size(
            "large, with no axis aligned",
            call -> call.size() > LARGE && call.longAxes().noneMatch(length -> length % 8 == 0)));
    demands.add(size("many channels", call -> axis(call, 1) >= 256));
    demands.add(size("long rows", call -> axis(call, -1) >= 1024));
    for (Slot slot : slots) {
      if (!slot.isVector()) {
        demands.add(size("a large " + slot, call -> slot.in(call).shape().size() > LARGE / 2));
      }
    }
    return demands.stream();
  }

  private static Demand size(String description, Predicate<Call> test) {
    return of(Kind.SIZE, description, test);
  }

  private static boolean aligned(Call call, int width) {
    return call.longAxes().findAny().isPresent()
        && call.longAxes().allMatch(length -> length % width == 0);
  }

  private static long axis(Call call, int axis) {
    Shape shape = call.shapes.get(0);
    return shape.rank() > Math.max(axis, 0) ? shape.dim(axis) : 0;
  }

  /**
   * Each value of an enum or a boolean may lead to code of its own. No kernel gets a narrow dtype.
   */
  private static Stream<Demand> choices(Method kernel) {
    return Stream.of(kernel.getParameterTypes())
        .flatMap(KernelArguments::choicesOf)
        .filter(choice -> !(choice instanceof DType dtype && Samples.isNarrow(dtype)))
        .map(
            choice ->
                size(
                    choice + " at a large size",
                    call -> call.size() > LARGE && call.choices.contains(choice)));
  }

  private static Stream<Demand> absences(Method kernel) {
    return IntStream.range(0, kernel.getParameterCount())
        .filter(i -> kernel.getAnnotatedParameterTypes()[i].isAnnotationPresent(Nullable.class))
        .mapToObj(i -> size("null for parameter " + i, call -> call.nulls.contains(i)));
  }

  private static Stream<Demand> farOffsets(List<Call> calls) {
    // A number that never exceeds the largest rank names an axis, and is no index.
    Stream<Demand> arguments =
        IntStream.range(0, calls.get(0).attributes.size())
            .filter(i -> calls.stream().anyMatch(call -> call.largestIndex(i) > Shape.MAX_RANK))
            .mapToObj(
                i ->
                    of(
                        Kind.FAR_OFFSET,
                        "attribute " + i + " past 2^24",
                        call -> call.largestIndex(i) > FAR));
    Stream<Demand> results =
        resultDTypes(calls).equals(Set.of(DType.INT64))
            ? Stream.of(of(Kind.FAR_OFFSET, "positions past 2^24", call -> axis(call, 1) > FAR))
            : Stream.empty();
    return Stream.concat(
        Stream.of(of(Kind.FAR_OFFSET, "more than 2^24 elements", call -> call.size() > FAR)),
        Stream.concat(arguments, results));
  }

  private static Stream<Demand> specialValues(Method kernel, List<Slot> slots) {
    List<Demand> demands = new ArrayList<>();
    for (Content kind : List.of(Content.NAN, Content.INFINITY, Content.NEGATIVE_ZERO)) {
      for (Slot slot : slots) {
        if (!slot.isScalar() && slot.dtypes().stream().anyMatch(DType::isFloat)) {
          demands.add(
              special(kind + " in " + slot, call -> slot.in(call).content().contains(kind)));
        }
      }
    }
    if (List.of(kernel.getParameterTypes()).contains(Number.class)) {
      Stream.of(Float.NaN, Float.NEGATIVE_INFINITY, -0f)
          .forEach(v -> demands.add(special("" + v, call -> call.attributes.contains(v))));
    }
    return demands.stream();
  }

  private static Demand special(String description, Predicate<Call> test) {
    return of(
        Kind.SPECIAL_VALUE,
        description + ", large and with a long axis",
        call ->
            call.size() > LARGE
                && call.longAxes().anyMatch(length -> length >= 1024)
                && test.test(call));
  }

  private static Stream<Demand> neutralValues(List<Slot> slots) {
    return slots.stream()
        .flatMap(
            slot ->
                Stream.of(Content.ALL_ZEROS, Content.ALL_ONES)
                    .map(
                        kind ->
                            of(
                                Kind.NEUTRAL_VALUE,
                                kind + " in " + slot,
                                call -> slot.in(call).content().contains(kind))));
  }

  private static Stream<Demand> oneTensorTwice(List<Slot> slots, List<Call> calls) {
    Predicate<Call> hasTwoAlike =
        call -> slots.stream().anyMatch(a -> slots.stream().anyMatch(b -> a.matches(b, call)));
    return calls.stream().anyMatch(hasTwoAlike)
        ? Stream.of(of(Kind.ONE_TENSOR_TWICE, "one tensor twice", call -> call.hasOneTensorTwice))
        : Stream.empty();
  }

  private static Stream<Demand> sameShapes(List<Call> calls) {
    List<Demand> demands = new ArrayList<>();
    demands.add(
        after(
            Kind.SAME_SHAPES,
            "the same shapes with other values",
            (a, b) -> a.dtypes().equals(b.dtypes()) && !a.values().equals(b.values())));
    if (calls.stream().map(Call::dtypes).distinct().count() > 1) {
      demands.add(
          after(
              Kind.SAME_SHAPES,
              "the same shapes in another dtype",
              (a, b) -> !a.dtypes().equals(b.dtypes())));
    }
    IntStream.range(0, calls.get(0).attributes.size())
        .forEach(
            i ->
                demands.add(
                    after(
                        Kind.SAME_SHAPES,
                        "the same shapes with another attribute " + i,
                        (a, b) -> !Objects.equals(a.attributes.get(i), b.attributes.get(i)))));
    return demands.stream();
  }

  /** A result is exempt only if the operand takes none of the dtypes that it comes in. */
  private static Stream<Demand> resultsAsOperands(List<Slot> slots, Map<String, List<Call>> seen) {
    List<Demand> demands = new ArrayList<>();
    for (Slot slot : slots) {
      Set<DType> taken = slot.isScalar() ? Set.of() : slot.dtypes();
      seen.forEach(
          (other, calls) -> {
            if (!Collections.disjoint(taken, resultDTypes(calls))) {
              demands.add(
                  of(
                      Kind.RESULT_AS_OPERAND,
                      "the result of " + other + " as " + slot,
                      call -> slot.in(call).makers().contains(other)));
            }
          });
    }
    return demands.stream();
  }

  private static Demand threads() {
    return after(
        Kind.THREADS,
        "another thread with other values",
        (a, b) ->
            !a.thread.equals(b.thread)
                && a.dtypes().equals(b.dtypes())
                && !a.values().equals(b.values()));
  }

  private static Set<DType> resultDTypes(List<Call> calls) {
    return calls.stream().flatMap(call -> call.resultDTypes.stream()).collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    return description;
  }
}
