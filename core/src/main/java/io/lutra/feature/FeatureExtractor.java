package io.lutra.feature;

import static io.lutra.feature.Feature.ARP_REQUESTS;
import static io.lutra.feature.Feature.BYTES_RECEIVED;
import static io.lutra.feature.Feature.BYTES_SENT;
import static io.lutra.feature.Feature.DST_NEW_FLOWS;
import static io.lutra.feature.Feature.FLOW_PACKETS;
import static io.lutra.feature.Feature.PAIR_NEW_FLOWS;
import static io.lutra.feature.Feature.SRC_NEW_FLOWS;

import io.lutra.packet.Headers;
import java.util.Arrays;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Computes one switch's features, counters included, exactly as the P4 program does. It holds that
 * switch's registers, so it must see every packet, in order, on one thread.
 */
public final class FeatureExtractor {
  private final CounterSettings settings;
  private final EpochRegister flowPackets;
  private final @Nullable EpochRegister sourceFlows;
  private final @Nullable EpochRegister destinationFlows;
  private final @Nullable EpochRegister pairFlows;
  private final @Nullable EpochRegister arpRequests;
  private final @Nullable ConversationBytes conversations;
  private final int[] values = new int[Feature.COUNT];
  private int epoch;
  private int packetsOfFlow;

  /** Keeps the flow counter and the {@code wanted} ones; the other counters read zero. */
  public FeatureExtractor(CounterSettings settings, Collection<Feature> wanted) {
    this.settings = settings;
    flowPackets = newCounter();
    sourceFlows = wanted.contains(SRC_NEW_FLOWS) ? newCounter() : null;
    destinationFlows = wanted.contains(DST_NEW_FLOWS) ? newCounter() : null;
    pairFlows = wanted.contains(PAIR_NEW_FLOWS) ? newCounter() : null;
    arpRequests = wanted.contains(ARP_REQUESTS) ? newCounter() : null;
    boolean countsBytes = wanted.contains(BYTES_SENT) || wanted.contains(BYTES_RECEIVED);
    conversations = countsBytes ? new ConversationBytes(settings.slots()) : null;
  }

  private EpochRegister newCounter() {
    return new EpochRegister(settings.slots(), settings.maxCount());
  }

  /** Counts the packet, and returns its features in an array that the next call overwrites. */
  public int[] extract(Headers headers, long timeNanos) {
    count(headers, timeNanos);
    return featuresOfLast(headers);
  }

  /** Counts a packet whose features may not be needed, and so reads no counter that it leaves. */
  public void count(Headers headers, long timeNanos) {
    if (!headers.addressed) {
      return;
    }
    epoch = settings.epochTag(timeNanos);
    packetsOfFlow = flowPackets.add(KeyCrc.flow(headers), epoch, 1);
    if (packetsOfFlow == 1) {
      countFlows(headers, 1);
    }
    if (arpRequests != null && headers.arpRequest) {
      int slowEpoch = epoch >>> CounterSettings.SLOW_EPOCH_BITS;
      values[ARP_REQUESTS.ordinal()] = arpRequests.add(KeyCrc.source(headers), slowEpoch, 1);
    }
    if (conversations != null) {
      conversations.count(headers, epoch, values);
    }
  }

  /** The features of the packet that was just counted, in an array that the next overwrites. */
  public int[] featuresOfLast(Headers headers) {
    values[Feature.ETHER_TYPE.ordinal()] = headers.etherType;
    values[Feature.IP_LENGTH.ordinal()] = headers.ipLength;
    values[Feature.PROTOCOL.ordinal()] = headers.protocol;
    values[Feature.TTL.ordinal()] = headers.ttl;
    values[Feature.SRC_PORT.ordinal()] = headers.sourcePort;
    values[Feature.DST_PORT.ordinal()] = headers.destinationPort;
    values[Feature.TCP_FLAGS.ordinal()] = headers.tcpFlags;
    values[Feature.TCP_WINDOW.ordinal()] = headers.tcpWindow;
    if (!headers.addressed) {
      Arrays.fill(values, FLOW_PACKETS.ordinal(), values.length, 0);
      return values;
    }
    values[FLOW_PACKETS.ordinal()] = packetsOfFlow;
    if (packetsOfFlow > 1) {
      countFlows(headers, 0);
    }
    if (!headers.arpRequest) {
      values[ARP_REQUESTS.ordinal()] = 0;
    }
    return values;
  }

  private void countFlows(Headers headers, int newFlows) {
    if (sourceFlows != null) {
      values[SRC_NEW_FLOWS.ordinal()] = sourceFlows.add(KeyCrc.source(headers), epoch, newFlows);
    }
    if (destinationFlows != null) {
      values[DST_NEW_FLOWS.ordinal()] =
          destinationFlows.add(KeyCrc.destination(headers), epoch, newFlows);
    }
    if (pairFlows != null) {
      values[PAIR_NEW_FLOWS.ordinal()] = pairFlows.add(KeyCrc.pair(headers), epoch, newFlows);
    }
  }
}
