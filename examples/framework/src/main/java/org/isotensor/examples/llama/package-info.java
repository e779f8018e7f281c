/** Loads a Llama-style model as Hugging Face's transformers saves it, and decodes with a cache. */
@NullMarked
package org.isotensor.examples.llama;

import org.jspecify.annotations.NullMarked;
