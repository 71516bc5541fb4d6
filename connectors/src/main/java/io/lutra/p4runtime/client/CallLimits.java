package io.lutra.p4runtime.client;

import java.time.Duration;

/**
 * @param batchSize the most updates in one Write
 * @param batchesInFlight the most Writes that await a reply
 * @param timeout the deadline of a small call
 * @param bulkTimeout the deadline of a batch, a whole table or a program
 */
public record CallLimits(
    int batchSize, int batchesInFlight, Duration timeout, Duration bulkTimeout) {}
