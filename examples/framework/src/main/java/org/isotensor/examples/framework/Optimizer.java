package org.isotensor.examples.framework;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.isotensor.Scope;
import org.isotensor.Tensor;
import org.isotensor.Variable;
import org.isotensor.init.Initializers;
import org.isotensor.variables.VariableSpec;
import org.isotensor.variables.VariableStore;

/**
 * Turns gradients into changes of a store's trainable variables. Its state is made of frozen
 * variables in the same store, so a checkpoint holds that too.
 */
public final class Optimizer {
  private static final double BETA_1 = 0.9;
  private static final double BETA_2 = 0.999;
  private static final double EPSILON = 1e-8;

  /** Gives the amount to subtract from one variable; steps count from 1. */
  @FunctionalInterface
  private interface Rule {
    Tensor change(Tensor gradient, long step);
  }

  private final Map<Variable, Rule> rules = new LinkedHashMap<>();

  private Optimizer(VariableStore store, Function<Variable, Rule> ruleFor) {
    store.trainableVariables().forEach(variable -> rules.put(variable, ruleFor.apply(variable)));
  }

  /** Stochastic gradient descent with momentum. */
  public static Optimizer sgd(VariableStore store, double rate, double momentum) {
    return new Optimizer(
        store,
        variable -> {
          Variable velocity = state(store, "sgd/velocity", variable);
          return (gradient, step) -> decayAndAdd(velocity, momentum, gradient).mul(rate);
        });
  }

  /** Adam, with the usual decay rates. */
  public static Optimizer adam(VariableStore store, double rate) {
    return new Optimizer(
        store,
        variable -> {
          Variable first = state(store, "adam/first", variable);
          Variable second = state(store, "adam/second", variable);
          return (gradient, step) -> {
            Tensor mean = decayAndAdd(first, BETA_1, gradient.mul(1 - BETA_1));
            Tensor square = decayAndAdd(second, BETA_2, gradient.square().mul(1 - BETA_2));
            double unbiased =
                Math.sqrt(1 - StrictMath.pow(BETA_2, (double) step))
                    / (1 - StrictMath.pow(BETA_1, (double) step));
            return mean.div(square.sqrt().add(EPSILON)).mul(rate * unbiased);
          };
        });
  }

  /** Applies each variable's accumulated gradient, and resets it. */
  void update(long step) {
    rules.forEach(
        (variable, rule) -> {
          try (Scope scope = variable.backend().scope()) {
            variable.assign(variable.value().sub(rule.change(variable.gradient(), step)));
            variable.resetGradient();
          }
        });
  }

  private static Tensor decayAndAdd(Variable state, double decay, Tensor addend) {
    Tensor next = state.value().mul(decay).add(addend);
    state.assign(next);
    return next;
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
