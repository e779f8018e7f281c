package org.isotensor.spi;

import org.jspecify.annotations.Nullable;

/**
 * What both passes of attention start from.
 *
 * @param queries floats of {@code [batch, heads, length, size]}
 * @param keys {@code [batch, keyHeads, keyLength, size]}. Head {@code h} of the queries uses key
 *     head {@code h / (heads / keyHeads)}
 * @param values {@code [batch, keyHeads, keyLength, valueSize]}
 * @param mask {@code [batch, heads, length, keyLength]}, if there is one: {@code BOOL} that is
 *     false for a hidden key, or floats to add to the scores
 * @param scale the factor for the products of queries and keys
 * @param causalOffset query {@code i} sees no key past {@code i + causalOffset}. It is at least
 *     {@code -length}, and at most {@code keyLength - 1}, which hides nothing
 * @param <H> the engine's type of handle
 */
public record AttentionInputs<H>(
    Heads<H> queries,
    Heads<H> keys,
    Heads<H> values,
    @Nullable Heads<H> mask,
    double scale,
    long causalOffset) {}
