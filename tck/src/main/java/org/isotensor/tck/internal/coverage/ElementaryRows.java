package org.isotensor.tck.internal.coverage;

import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.INTEGERS;
import static org.isotensor.tck.internal.coverage.Input.values;
import static org.isotensor.tck.internal.coverage.Row.each;

import java.util.List;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.tck.internal.compute.ElementaryOps;
import org.isotensor.tck.internal.compute.Op;
import org.isotensor.tck.internal.coverage.Input.Role;

/** What section 23 adds to the row of {@link KernelTable} for named functions. */
final class ElementaryRows {
  /** Few sizes, since the other named functions share their loops and threads. */
  private static final Form FORM = Form.form("ab", "4x12", "7x19", "523x67", "3x11 1x515 264x256");

  private ElementaryRows() {}

  static List<Variant> elementwise() {
    return Stream.of(
            ofOne("23.3", FLOATS, ElementaryOps.TRUNC),
            ofTwo("23.3", FLOATS, Role.VALUES, ElementaryOps.COPY_SIGN, ElementaryOps.NEXT_AFTER),
            ofOne("23.4", FLOATS, ElementaryOps.ASINH, ElementaryOps.ACOSH, ElementaryOps.ATANH),
            ofTwo("23.4", FLOATS, Role.VALUES, ElementaryOps.HYPOT, ElementaryOps.LOG_ADD_EXP),
            ofOne("23.5", INTEGERS, ElementaryOps.INVERT),
            ofTwo(
                "23.5",
                INTEGERS,
                Role.VALUES,
                ElementaryOps.AND,
                ElementaryOps.OR,
                ElementaryOps.BITWISE_XOR),
            ofTwo(
                "23.5",
                INTEGERS,
                Role.EXPONENTS,
                ElementaryOps.LEFT_SHIFT,
                ElementaryOps.RIGHT_SHIFT),
            ofOne("23.6", FLOATS, ElementaryOps.LGAMMA, ElementaryOps.DIGAMMA),
            ofOne("23.6", FLOATS, ElementaryOps.ERFC, ElementaryOps.ERF_INV),
            ofOne("23.7", FLOATS, ElementaryOps.polygamma(1)))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Variant> ofOne(String rule, List<DType> dtypes, Op... ops) {
    return each(List.of(ops), op -> FORM.of(rule, dtypes, op, values("ab")));
  }

  private static List<Variant> ofTwo(String rule, List<DType> dtypes, Role right, Op... ops) {
    return each(List.of(ops), op -> FORM.of(rule, dtypes, op, values("ab"), Input.of(right, "ab")));
  }
}
