package org.isotensor.examples.spark;

import java.io.Serializable;

/**
 * A row of a batch.
 *
 * @param number its place in the text, and its key on Spark
 * @param ids of some characters, each of which is the label of the one before
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares windows.
record Window(int number, int[] ids) implements Serializable {}
