/**
 * Tensors as storage, their scopes, and the launch of a kernel. It knows no operation, and knows a
 * tape only as a {@link org.isotensor.internal.runtime.Recorder}.
 */
@NullMarked
package org.isotensor.internal.runtime;

import org.jspecify.annotations.NullMarked;
