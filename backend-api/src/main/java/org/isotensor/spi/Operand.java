package org.isotensor.spi;

import org.isotensor.DType;
import org.isotensor.Shape;

/**
 * A tensor as an engine sees it. It has at least one element, and is only borrowed: it stays valid
 * until the call returns, and must not be changed, released or returned.
 *
 * @param handle the engine's own object
 * @param dtype the type of its elements
 * @param shape its row-major shape, which is the handle's own if the engine overrides {@link
 *     Engine#reshape}
 * @param <H> the engine's type of handle
 */
public record Operand<H>(H handle, DType dtype, Shape shape) {}
