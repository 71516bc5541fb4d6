package io.lutra.replay;

import io.lutra.labels.Flow;
import io.lutra.labels.Label;
import io.lutra.messages.LabelMessage;
import io.lutra.packet.Prefix;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Says what one switch's replayed frames are: one label for the usual class over a stretch of time,
 * and a narrower one, which outranks it, for each flow of another class.
 */
final class LabelWriter {
  /** Keeps a record near 400 kB. */
  private static final int MAX_LABELS_PER_RECORD = 2_000;

  private final String switchName;
  private final Consumer<byte[]> out;
  private final Set<Label> exceptions = new LinkedHashSet<>();
  private String usualClass = "";
  private long fromMillis;
  private long toMillis;
  private boolean pending;

  LabelWriter(String switchName, Consumer<byte[]> out) {
    this.switchName = switchName;
    this.out = out;
  }

  void startTimeline(String usual, long timeMillis) {
    flush();
    usualClass = usual;
    fromMillis = timeMillis;
  }

  void add(Traffic traffic, long timeMillis) {
    toMillis = timeMillis;
    pending = true;
    if (!traffic.label().equals(usualClass)) {
      exceptions.add(
          Label.ofFlow(
              traffic.label(),
              switchName,
              Flow.of(traffic.frame().headers),
              timeMillis,
              timeMillis));
      if (exceptions.size() >= MAX_LABELS_PER_RECORD) {
        out.accept(LabelMessage.bytes(List.copyOf(exceptions)));
        exceptions.clear();
      }
    }
  }

  /** The wide label goes last, so that it is never seen without its exceptions. */
  void flush() {
    if (pending) {
      List<Label> labels = new ArrayList<>(exceptions);
      labels.add(Label.ofSource(usualClass, switchName, Prefix.ANY, fromMillis, toMillis));
      out.accept(LabelMessage.bytes(labels));
      exceptions.clear();
      fromMillis = toMillis;
      pending = false;
    }
  }
}
