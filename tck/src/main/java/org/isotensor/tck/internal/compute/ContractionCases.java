package org.isotensor.tck.internal.compute;

import static org.isotensor.DType.BOOL;
import static org.isotensor.DType.FLOAT32;
import static org.isotensor.DType.INT32;
import static org.isotensor.tck.internal.compute.Family.FLOATS;
import static org.isotensor.tck.internal.compute.Family.NUMBERS;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.isotensor.DType;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.compute.reference.Contraction;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Dims;

/** Section 26: the products along any axes, and with {@link ScatterCases} the rest. */
final class ContractionCases {
  /** An equation for each way of making a product or a factor. */
  private static final List<String> ROUTES =
      List.of(
          "bqhd,bkhd->bhqk",
          "oji,bij->bo",
          "oc,bcx->box",
          "bi,bi->b",
          "aib,bai->ab",
          "bij,j->jbi",
          "iji,jk->ki",
          "aibj,ab->b",
          "bi,i,ij->bj",
          "bi,oij,bj->bo");

  private static final List<String> FORMS =
      List.of(
          "ij,jk",
          "ba",
          "aB,Bc, cA",
          " i j , j -> i ",
          "ii",
          "iii->i",
          "ijij->ji",
          "ij->",
          "i,i",
          "ibj,jbi->b",
          "i,j->ji",
          ",ij->ij",
          ",",
          "ir,jr,kr->ijk",
          "i,i,i->",
          "i,j,k->kji",
          "ab,bc,cd,de,ef,fg->ga",
          "bdfx,xhjl,ldnp,phbf->nj");

  private ContractionCases() {}

  static Stream<Family> families() {
    return Stream.concat(
        Stream.of(
            Family.of("26.1", "einsum", NUMBERS, ContractionCases::routes).summing(),
            Family.large(
                    "26.1",
                    "forms of an equation",
                    List.of(FLOAT32, INT32),
                    ContractionCases::forms)
                .summing(),
            Family.of("26.1", "bad equations", List.of(FLOAT32), ContractionCases::refusals),
            Family.of(
                "26.1",
                "einsum of booleans",
                List.of(BOOL),
                c -> c.refused(einsum("i"), c.values(2))),
            Family.large("26.1", "large einsum", FLOATS, ContractionCases::large),
            Family.of(
                "26.2", "tensordot and vecdot", List.of(FLOAT32, INT32), ContractionCases::dots)),
        ScatterCases.families());
  }

  /** Returns calls where these operations are smooth, for the rules about derivatives. */
  static Stream<Family> smooth(String rule, List<DType> dtypes) {
    return Stream.concat(
        Stream.of(Family.large(rule, "contractions", dtypes, ContractionCases::differentiable)),
        ScatterCases.smooth(rule, dtypes));
  }

  private static void routes(Cases c) {
    Dense square = c.vector(1, 2, 3, 4).reshape(2, 2);
    c.gives(c.vector(7, 15, 10, 22).reshape(2, 2), einsum("ij,jk->ki"), square, square);
    c.gives(c.scalar(5), einsum("ii"), square);
    ROUTES.forEach(equation -> add(c, equation));
  }

  private static void forms(Cases c) {
    FORMS.forEach(equation -> add(c, equation));
    c.add(einsum(""), c.values());
    c.add(einsum("...ij,...jk"), c.values(2, 1, 2, 3), c.values(3, 3, 2));
    c.add(einsum("i...j,j...->...i"), c.values(2, 3, 2, 4), c.values(4, 2));
    c.add(einsum("...ii->i..."), c.values(2, 3, 3));
    c.add(einsum("i...->...i"), c.values(3));
    c.add(einsum("...,...->..."), c.values(c.alternating(0)), c.values(c.alternating(1)));
    c.add(einsum("...i,...i"), c.values(c.alternating(0)), c.values(c.alternating(0)));
    c.add(einsum("bij,bjk->bik"), c.values(1, 2, 3), c.values(4, 3, 2));
    c.add(einsum("ij,jk->ik"), c.values(2, 1), c.values(3, 2));
    c.add(einsum("ii,i->i"), c.values(1, 1), c.values(3));
    c.add(einsum("ij,jk->ik"), c.values(2, 0), c.values(0, 3));
    c.add(einsum("ij,jk->ik"), c.values(2, 1), c.values(0, 3));
    c.add(einsum("ij,jk->ik"), c.values(0, 2), c.values(2, 3));
    c.add(einsum("ii"), c.values(0, 0));
    c.add(
        einsum("ij,kj->ik"),
        c.sprinkled(c.tied(5, 6), 9, Cases.NAN, Cases.INF),
        c.sprinkled(c.tied(7, 6), 9, Cases.NAN, -Cases.INF));
  }

  private static void refusals(Cases c) {
    Dense x = c.values(2, 3);
    Stream.of(
            "i", "ijk", "ijk...", "ij,", "ii", "i1", "ij->k", "ij->ii", "i...->i", "i..", "ij->i,j",
            "ij- >i", "ij->i->", "......")
        .forEach(equation -> c.refused(einsum(equation), x));
    c.refused(einsum("ij,jk"), x, x);
    c.refused(einsum("...,..."), x, c.values(2));
    c.refused(einsum("ij"), x, x);
    c.refused(einsum("ii"), c.values(1, 3));
    c.refused(einsum("abc,def,ghi"), c.values(1, 1, 1), c.values(1, 1, 1), c.values(1, 1, 1));
  }

  private static void large(Cases c) {
    c.add(einsum("bqhd,bkhd->bhqk"), c.values(2, 9, 2, 67), c.values(2, 17, 2, 67));
    c.add(einsum("bi,bi->b"), c.values(19, 263), c.values(19, 263));
  }

  private static void dots(Cases c) {
    Dense square = c.vector(1, 2, 3, 4).reshape(2, 2);
    c.gives(c.scalar(29), tensordot(Dims.of(0, 1), Dims.of(1, 0)), square, square);
    c.gives(c.vector(10, 20), vecdot(0), square, square);
    c.add(tensordot(Dims.of(-1, 0), Dims.of(0, -1)), c.values(2, 3, 4), c.values(4, 5, 2));
    c.add(tensordot(2), c.values(3, 2, 4), c.values(2, 4, 5));
    c.add(tensordot(0), c.values(2, 3), c.values(4));
    c.add(tensordot(0), c.values(), c.values());
    c.add(tensordot(1), c.values(2, 0), c.values(0, 3));
    c.add(vecdot(-1), c.values(2, 1, 3), c.values(4, 3));
    c.add(vecdot(-2), c.values(3, 2), c.values(4, 3, 1));
    c.add(vecdot(1), c.values(2, 0), c.values(2, 0));
    Dense x = c.values(2, 3);
    c.refused(tensordot(3), x, x);
    c.refused(tensordot(-1), x, x);
    c.refused(tensordot(1), x, c.values(1, 3));
    c.refused(tensordot(Dims.of(0), Dims.of(0, 1)), x, x);
    c.refused(tensordot(Dims.of(0, -2), Dims.of(0, 0)), x, x);
    c.refused(tensordot(Dims.of(0), Dims.of(2)), x, x);
    c.refused(vecdot(-1), x, c.values(2, 1));
    c.refused(vecdot(-1), x, c.values(3, 3));
    c.refused(vecdot(-2), x, c.values(2));
    c.refused(vecdot(0), c.values(3, 3), c.values(3));
    c.refused(vecdot(-1), c.values(), c.values());
  }

  private static void differentiable(Cases c) {
    ROUTES.forEach(equation -> add(c, equation));
    c.add(einsum("bij,bjk->bik"), c.values(1, 2, 3), c.values(2, 3, 2));
    c.add(einsum("ij,jk->ik"), c.values(2, 1), c.values(0, 3));
    c.add(tensordot(Dims.of(2, 0), Dims.of(0, 1)), c.values(2, 2, 3), c.values(3, 2, 2));
    c.add(vecdot(-2), c.values(3, 2), c.values(2, 3, 1));
  }

  /** Adds a case in which neighbouring letters have different lengths. */
  private static void add(Cases c, String equation) {
    c.add(
        einsum(equation),
        Arrays.stream(equation.replace(" ", "").split("->", -1)[0].split(",", -1))
            .map(term -> c.values(term.chars().map(label -> 2 + label % 2).toArray()))
            .toArray(Dense[]::new));
  }

  private static Op einsum(String equation) {
    return new Op(
            "einsum",
            "",
            t -> t.get(0).backend().einsum(equation, t.toArray(Tensor[]::new)),
            x -> Contraction.einsum(equation, x))
        .given('"' + equation + '"');
  }

  private static Op tensordot(int count) {
    int[] last = IntStream.range(-count, 0).toArray();
    return Op.ofTwo(
            "tensordot",
            (a, b) -> a.tensordot(b, count),
            (a, b) -> Contraction.tensordot(a, b, last, Dims.allAxes(count)))
        .given(count);
  }

  private static Op tensordot(int[] axes, int[] otherAxes) {
    return Op.ofTwo(
            "tensordot",
            (a, b) -> a.tensordot(b, axes, otherAxes),
            (a, b) -> Contraction.tensordot(a, b, axes, otherAxes))
        .given(axes, otherAxes);
  }

  private static Op vecdot(int axis) {
    return Op.ofTwo("vecdot", (a, b) -> a.vecdot(b, axis), (a, b) -> Contraction.vecdot(a, b, axis))
        .given(axis);
  }
}
