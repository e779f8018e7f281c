package org.isotensor.spi;

import org.isotensor.Shape;

/**
 * A tensor of attention, where it lies. Element {@code [b, h, i, j]} is the source's row-major
 * element {@code offset + b * batchStride + h * headStride + i * rowStride + j * columnStride}. No
 * stride is negative. It is 0 along an axis that repeats, and along one of length 1.
 *
 * @param source holds the elements, under any shape and among any others
 * @param shape {@code [batch, heads, rows, columns]}
 * @param <H> the engine's type of handle
 */
public record Heads<H>(
    Operand<H> source,
    Shape shape,
    long offset,
    long batchStride,
    long headStride,
    long rowStride,
    long columnStride) {}
