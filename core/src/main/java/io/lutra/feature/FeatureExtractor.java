package io.lutra.feature;

import static io.lutra.feature.Feature.ARP_REQUESTS;
import static io.lutra.feature.Feature.BYTES_RECEIVED;
import static io.lutra.feature.Feature.BYTES_SENT;
import static io.lutra.feature.Feature.DST_NEW_FLOWS;
import static io.lutra.feature.Feature.FLOW_PACKETS;
import static io.lutra.feature.Feature.PAIR_NEW_FLOWS;
import static io.lutra.feature.Feature.SRC_NEW_FLOWS;

import io.lutra.packet.Bytes;
import io.lutra.packet.Headers;
import java.util.Arrays;
import java.util.Collection;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Computes one switch's features, counters included, exactly as the P4 program does. It holds that
 * switch's registers, so it must see every packet, in order, on one thread.
 */
public final class FeatureExtractor {
  // The flow key: source, destination, protocol, source port, destination port.
  private static final int ADDRESS_BYTES = 16;
  private static final int FLOW_KEY_BYTES = 37;

  private final CounterSettings settings;
  private final EpochRegister flowPackets;
  private final @Nullable EpochRegister sourceFlows;
  private final @Nullable EpochRegister destinationFlows;
  private final @Nullable EpochRegister pairFlows;
  private final @Nullable EpochRegister arpRequests;
  private final @Nullable ConversationBytes conversations;
  private final byte[] key = new byte[FLOW_KEY_BYTES];
  private final CRC32 crc = new CRC32();
  private final int[] values = new int[Feature.COUNT];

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
    values[Feature.ETHER_TYPE.ordinal()] = headers.etherType;
    values[Feature.IP_LENGTH.ordinal()] = headers.ipLength;
    values[Feature.PROTOCOL.ordinal()] = headers.protocol;
    values[Feature.TTL.ordinal()] = headers.ttl;
    values[Feature.SRC_PORT.ordinal()] = headers.sourcePort;
    values[Feature.DST_PORT.ordinal()] = headers.destinationPort;
    values[Feature.TCP_FLAGS.ordinal()] = headers.tcpFlags;
    values[Feature.TCP_WINDOW.ordinal()] = headers.tcpWindow;
    if (headers.addressed) {
      count(headers, settings.epochTag(timeNanos));
    } else {
      Arrays.fill(values, FLOW_PACKETS.ordinal(), values.length, 0);
    }
    return values;
  }

  private void count(Headers headers, int epoch) {
    Bytes.put64(key, 0, headers.sourceHigh);
    Bytes.put64(key, 8, headers.sourceLow);
    Bytes.put64(key, 16, headers.destinationHigh);
    Bytes.put64(key, 24, headers.destinationLow);
    key[32] = (byte) headers.protocol;
    Bytes.put16(key, 33, headers.sourcePort);
    Bytes.put16(key, 35, headers.destinationPort);

    int packets = flowPackets.add(hash(0, FLOW_KEY_BYTES), epoch, 1);
    int newFlow = packets == 1 ? 1 : 0;
    values[FLOW_PACKETS.ordinal()] = packets;
    if (sourceFlows != null) {
      values[SRC_NEW_FLOWS.ordinal()] = sourceFlows.add(hash(0, ADDRESS_BYTES), epoch, newFlow);
    }
    if (destinationFlows != null) {
      values[DST_NEW_FLOWS.ordinal()] =
          destinationFlows.add(hash(ADDRESS_BYTES, ADDRESS_BYTES), epoch, newFlow);
    }
    if (pairFlows != null) {
      values[PAIR_NEW_FLOWS.ordinal()] = pairFlows.add(hash(0, 2 * ADDRESS_BYTES), epoch, newFlow);
    }
    if (arpRequests != null) {
      int slowEpoch = epoch & CounterSettings.SLOW_EPOCH_MASK;
      values[ARP_REQUESTS.ordinal()] =
          headers.arpRequest ? arpRequests.add(hash(0, ADDRESS_BYTES), slowEpoch, 1) : 0;
    }
    if (conversations != null) {
      conversations.count(headers, epoch, values);
    }
  }

  private int hash(int from, int length) {
    crc.reset();
    crc.update(key, from, length);
    return (int) crc.getValue();
  }
}
