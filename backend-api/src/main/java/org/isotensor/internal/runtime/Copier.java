package org.isotensor.internal.runtime;

import org.isotensor.Shape;

/**
 * The kernel that copies a view out of a whole source.
 *
 * @param source the shape under which it wants the source
 * @param result the shape of the handle that it returns
 */
public record Copier(Shape source, Shape result, Launch.UnaryKernel kernel) {}
