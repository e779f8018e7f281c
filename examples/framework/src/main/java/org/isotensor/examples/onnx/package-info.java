/** Imports an ONNX classifier and runs it on every engine. */
@NullMarked
package org.isotensor.examples.onnx;

import org.jspecify.annotations.NullMarked;
