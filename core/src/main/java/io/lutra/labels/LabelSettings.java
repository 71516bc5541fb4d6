package io.lutra.labels;

import static io.lutra.input.BadInputException.require;

import com.google.common.collect.ImmutableMap;
import io.lutra.input.Doc;
import java.time.Duration;
import java.util.Map;

/** How labels are read and joined to packets. */
public record LabelSettings(
    @Doc(value = "How long a packet waits for a label.", orElse = "2m") Duration waitFor,
    @Doc(value = "How long a packet with a label waits for one that outranks it.", orElse = "2s")
        Duration settle,
    @Doc(value = "How long a label is kept, in packet time, after it ends.", orElse = "10m")
        Duration keepFor,
    @Doc(
            value = "Packets a second that join the wait in full; past it they are sampled.",
            orElse = "10000")
        int packetsPerSecond,
    @Doc(
            value = "The most packets that wait in one instance; past it they are thinned.",
            orElse = "200000")
        int maxWaitingPackets,
    @Doc(
            value = "The most labels kept; past it the oldest of the commonest kind go.",
            orElse = "100000")
        int maxLabels,
    @Doc("How Suricata's alerts become labels.") Suricata suricata) {

  public record Suricata(
      @Doc(
              value = "Class by `alert.category`. An alert with no class is ignored.",
              orElse =
                  "{Attempted Denial of Service: dos, Denial of Service: dos, Detection of a Denial of Service Attack: dos,"
                      + " Detection of a Network Scan: recon, Attempted Information Leak: recon,"
                      + " A Network Trojan was detected: botnet, Malware Command and Control Activity Detected: botnet}")
          Map<String, String> categories,
      @Doc("Class by `alert.signature_id`, which outranks the category.")
          Map<Long, String> signatures,
      @Doc(value = "How long after an alert its flow still has its class.", orElse = "1m")
          Duration alertLasts,
      @Doc(value = "How far Suricata's clock may be from the tap's.", orElse = "1s")
          Duration clockSlack) {
    public Suricata {
      categories = canonical(categories);
      signatures = canonical(signatures);
    }

    private static <K> Map<K, String> canonical(Map<K, String> classes) {
      return classes.entrySet().stream()
          .collect(
              ImmutableMap.toImmutableMap(
                  Map.Entry::getKey, e -> Label.canonicalClass(e.getValue())));
    }
  }

  public LabelSettings {
    require(settle.compareTo(waitFor) <= 0, "settle must not be longer than waitFor");
    require(
        packetsPerSecond >= 100 && maxWaitingPackets >= 100 && maxLabels >= 100,
        "packetsPerSecond, maxWaitingPackets and maxLabels must be at least 100");
  }
}
