package org.isotensor.tck.internal.arithmetic;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.isotensor.Backend;
import org.isotensor.DType;
import org.isotensor.Scope;
import org.isotensor.Tape;
import org.isotensor.Tensor;
import org.isotensor.tck.internal.Samples;
import org.isotensor.tck.internal.compute.reference.Dense;
import org.isotensor.tck.internal.compute.reference.Widened;

/** A recipe in one dtype. Its outcomes are the result, and then each float operand's gradient. */
record Serving(Recipe recipe, DType dtype) {
  private static final int DIGEST_BYTES = 8;

  /** The 16-bit bits follow from those of float32, so only some have known answers. */
  private static final Set<String> FROZEN_WHEN_NARROW =
      Set.of("cast", "div", "exp", "nextAfter", "mean", "softmax", "linear", "layerNorm");

  boolean isFrozen() {
    return !Samples.isNarrow(dtype) || FROZEN_WHEN_NARROW.contains(recipe.operation());
  }

  String label() {
    return recipe.operation() + ", " + recipe.variant() + ", " + dtype;
  }

  boolean fits(Backend backend) {
    return backend.dtypes().containsAll(recipe.alsoNeeds())
        && recipe.operands().apply(new Draws(dtype, label())).stream()
            .allMatch(x -> x.dims().length <= backend.maxRank());
  }

  /** The formulas get 16-bit operands as float32, and each outcome is rounded once. */
  List<Dense> byReference() {
    Draws draws = new Draws(dtype, label());
    List<Dense> given = recipe.operands().apply(draws).stream().map(Plain::dense).toList();
    List<Plain> operands = given.stream().map(x -> new Plain(Widened.of(x))).toList();
    Plain result = recipe.result().apply(operands);
    Dense rounded = result.dense().cast(Widened.resultDType(result.dtype(), given));
    List<Dense> outcomes = new ArrayList<>(List.of(rounded));
    Recipe.Gradients gradients = recipe.gradients();
    if (gradients != null) {
      Plain upstream = draws.floats(result.dims()).cast(rounded.dtype()).moved(Widened::of);
      List<Dense> floats = given.stream().filter(x -> x.dtype().isFloat()).toList();
      List<Plain> shares = gradients.of(upstream, operands, result);
      for (int i = 0; i < shares.size(); i++) {
        outcomes.add(shares.get(i).dense().cast(floats.get(i).dtype()));
      }
    }
    return outcomes;
  }

  /** Differentiates whatever can be, so that a recipe cannot leave its gradients out. */
  List<Dense> on(Backend backend) {
    Draws draws = new Draws(dtype, label());
    try (Scope unused = backend.scope();
        Tape tape = backend.tape()) {
      List<Tensor> operands =
          recipe.operands().apply(draws).stream().map(x -> x.dense().upload(backend)).toList();
      List<Tensor> floats = operands.stream().filter(x -> x.dtype().isFloat()).toList();
      floats.forEach(tape::watch);
      Tensor result = recipe.call().apply(backend, operands);
      List<Tensor> outcomes = new ArrayList<>(List.of(result));
      if (result.dtype().isFloat() && !floats.isEmpty()) {
        Plain upstream = draws.floats(result.shape().toIntArray()).cast(result.dtype());
        outcomes.addAll(
            tape.gradients(List.of(result), floats, List.of(upstream.dense().upload(backend))));
      }
      return outcomes.stream().map(Dense::read).toList();
    }
  }

  /** Returns the start of the SHA-256 of all elements, each as 64 bits, with one form of NaN. */
  static String digest(List<Dense> outcomes) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Long.BYTES * outcomes.stream().mapToInt(Dense::size).sum());
    for (Dense x : outcomes) {
      for (int i = 0; i < x.size(); i++) {
        bytes.putLong(x.dtype().isFloat() ? Double.doubleToLongBits(x.real(i)) : x.cell(i));
      }
    }
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes.array());
      return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
