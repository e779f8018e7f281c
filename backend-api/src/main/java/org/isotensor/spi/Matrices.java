package org.isotensor.spi;

import org.isotensor.Shape;

/**
 * Where a batch of matrices lies among an operand's row-major elements, in the terms of a BLAS.
 * Element {@code [b, i, j]} has the index {@code offset + b * batchStride + i * pitch + j}, or if
 * they are column-major, {@code offset + b * batchStride + i + j * pitch}.
 *
 * @param shape {@code [batch, rows, columns]}
 * @param offset the index of the first element
 * @param batchStride the distance between matrices, which may interleave; 0 if there is only one
 *     matrix, which the whole batch then shares
 * @param pitch the distance between rows, or between columns if they are column-major; at least the
 *     length of one of them
 * @param columnMajor whether the elements of a column follow each other, rather than those of a row
 */
public record Matrices(
    Shape shape, long offset, long batchStride, long pitch, boolean columnMajor) {}
