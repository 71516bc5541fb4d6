package io.lutra.p4runtime.sink;

import io.lutra.model.Layout;
import java.time.Clock;
import java.util.concurrent.ScheduledExecutorService;

/** What the agents of one fleet share. */
record Workshop(
    SinkSettings settings,
    String jobName,
    Layout layout,
    Supplies supplies,
    SinkTally tally,
    ScheduledExecutorService workers,
    Clock clock) {}
