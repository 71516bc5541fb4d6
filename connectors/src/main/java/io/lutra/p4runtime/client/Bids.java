package io.lutra.p4runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.lutra.p4runtime.wire.ElectionId;

/**
 * Lutra's election ids. The high half is a time in milliseconds. The low half says whose bid it is,
 * because the id is all that a server tells about its primary.
 */
final class Bids {
  /** "LU" in ASCII, above 48 bits of the owner's hash. */
  private static final long MARK = 0x4C55;

  private static final int HASH_BITS = 48;

  private Bids() {}

  static ElectionId of(long timeMillis, String owner) {
    long hash = Hashing.sha256().hashString(owner, UTF_8).asLong();
    return new ElectionId(timeMillis, MARK << HASH_BITS | hash >>> (Long.SIZE - HASH_BITS));
  }

  /** The bid, raised if need be to beat {@code rival}. */
  static ElectionId above(ElectionId bid, ElectionId rival) {
    if (bid.compareTo(rival) > 0) {
      return bid;
    }
    if (rival.high() == -1) {
      throw new SwitchFault(
          SwitchFault.Reason.DEPOSED,
          "the election id " + rival + " is too high to outbid; restart the switch to clear it");
    }
    return new ElectionId(rival.high() + 1, bid.low());
  }

  static boolean haveSameOwner(ElectionId first, ElectionId second) {
    return first.low() == second.low();
  }

  /** Who holds {@code rival}, as seen by the holder of {@code own}. */
  static String holder(ElectionId rival, ElectionId own) {
    String stranger =
        rival.low() >>> HASH_BITS == MARK ? "another Lutra job or command" : "another controller";
    return (haveSameOwner(rival, own) ? "another writer of this job" : stranger)
        + " (election id "
        + rival
        + ")";
  }
}
