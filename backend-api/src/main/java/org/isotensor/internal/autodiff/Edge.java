package org.isotensor.internal.autodiff;

import java.util.List;
import org.isotensor.Tensor;
import org.isotensor.internal.runtime.Step;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Step} as a tape keeps it.
 *
 * @param inputs null for each input that the tape does not follow
 */
record Edge(List<@Nullable Node> inputs, List<Node> outputs, List<Tensor> saved, Step.Rule rule) {}
