/**
 * The engine {@code nd4j}. {@link org.isotensor.backend.nd4j.Nd4jTensors} exchanges tensors with
 * ND4J's own arrays.
 *
 * <p>The adapter calls the native interface beneath {@code INDArray}. An {@code INDArray} is zeroed
 * when it is made, follows the thread's workspace, and holds native objects until it is collected.
 */
@NullMarked
package org.isotensor.backend.nd4j;

import org.jspecify.annotations.NullMarked;
