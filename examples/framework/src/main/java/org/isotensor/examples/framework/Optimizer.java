package org.isotensor.examples.framework;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.isotensor.FusedFunction;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;

/**
 * Turns gradients into changes of a store's trainable variables, in one fused pass for each. Its
 * state is made of frozen variables in the same store, so a checkpoint holds that too.
 */
public final class Optimizer {
  private static final double BETA_1 = 0.9;
  private static final double BETA_2 = 0.999;
  private static final double EPSILON = 1e-8;

  /** Takes a gradient, the weights and their state, and gives the new weights and state. */
  private final FusedFunction rule;

  /** Gives the rule's scalars for a step, which counts from 1. */
  private final LongFunction<double[]> schedule;

  /** Each trainable variable, followed by its state. */
  private final List<List<Variable>> groups = new ArrayList<>();

  private Optimizer(
      VariableStore store, FusedFunction rule, LongFunction<double[]> schedule, String... kinds) {
    this.rule = rule;
    this.schedule = schedule;
    for (Variable weights : store.trainableVariables()) {
      List<Variable> group = new ArrayList<>(List.of(weights));
      for (String kind : kinds) {
        group.add(state(store, kind, weights));
      }
      groups.add(group);
    }
  }

  /** Stochastic gradient descent with momentum. */
  public static Optimizer sgd(VariableStore store, double rate, double momentum) {
    return new Optimizer(
        store,
        store.backend().fuse(Optimizer::sgdRule),
        step -> new double[] {rate, momentum},
        "sgd/velocity");
  }

  private static List<Tensor> sgdRule(List<Tensor> tensors, List<Tensor> scalars) {
    Tensor velocity = tensors.get(2).mul(scalars.get(1)).add(tensors.get(0));
    return List.of(tensors.get(1).sub(velocity.mul(scalars.get(0))), velocity);
  }

  /** Adam with the usual decay rates. Each step also shrinks the weights by rate times decay. */
  public static Optimizer adamW(VariableStore store, double rate, double decay) {
    return new Optimizer(
        store,
        store.backend().fuse(Optimizer::adamWRule),
        step -> {
          // The averages start at 0. Their corrections go into the scalars, which spares two steps.
          double first = 1 - StrictMath.pow(BETA_1, (double) step);
          double second = Math.sqrt(1 - StrictMath.pow(BETA_2, (double) step));
          return new double[] {rate * second / first, EPSILON * second, 1 - rate * decay};
        },
        "adam/first",
        "adam/second");
  }

  private static List<Tensor> adamWRule(List<Tensor> tensors, List<Tensor> scalars) {
    Tensor gradient = tensors.get(0);
    Tensor mean = tensors.get(2).mul(BETA_1).add(gradient.mul(1 - BETA_1));
    Tensor square = tensors.get(3).mul(BETA_2).add(gradient.square().mul(1 - BETA_2));
    Tensor change = mean.mul(scalars.get(0)).div(square.sqrt().add(scalars.get(1)));
    return List.of(tensors.get(1).mul(scalars.get(2)).sub(change), mean, square);
  }

  /** Applies each variable's accumulated gradient, and resets it. */
  public void update(long step) {
    double[] scalars = schedule.apply(step);
    for (List<Variable> group : groups) {
      Variable weights = group.get(0);
      try (Scope scope = weights.backend().scope()) {
        List<Tensor> inputs = new ArrayList<>(List.of(weights.gradient()));
        group.forEach(variable -> inputs.add(variable.value()));
        List<Tensor> next = rule.apply(inputs, scalars);
        for (int i = 0; i < group.size(); i++) {
          group.get(i).assign(next.get(i));
        }
        weights.resetGradient();
      }
    }
  }

  private static Variable state(VariableStore store, String kind, Variable of) {
    VariableSpec zeros =
        VariableSpec.of(of.shape())
            .withDType(of.dtype())
            .withInitializer(Initializers.zero())
            .withTrainable(false);
    // An imported path may have empty segments, as in "/fc/w", which a scope refuses.
    return store
        .scope(kind)
        .getVariable(URLEncoder.encode(store.pathsOf(of).get(0), StandardCharsets.UTF_8), zeros);
  }
}
