package io.lutra.p4runtime.client;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.grpc.Status;
import io.lutra.p4runtime.client.ArbitrationStream.Notice;
import io.lutra.p4runtime.client.SwitchFault.Reason;
import io.lutra.p4runtime.wire.ElectionId;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One writer's bids for one switch. It first offers the lowest id there is, which displaces nobody,
 * to learn who is primary, and only then decides whether to outbid them.
 */
public final class Candidate {
  /** Two writers that ask at once offer the same lowest id, and the loser soon gets its turn. */
  private static final int ASKS = 4;

  private static final Duration ASK_AGAIN = Duration.ofMillis(50);

  private final String owner;
  private final Clock clock;
  private @Nullable ElectionId lastBid;

  /**
   * @param owner the same for every writer that a job starts, and different for any other
   */
  public Candidate(String owner, Clock clock) {
    this.owner = owner;
    this.clock = clock;
  }

  /** A candidate that is no job's, so that two commands do not displace each other unasked. */
  public static Candidate forCommand() {
    return new Candidate("command " + ThreadLocalRandom.current().nextLong(), Clock.systemUTC());
  }

  private record Asked(ArbitrationStream stream, Notice notice) {}

  /**
   * @param takeOver displaces whoever is primary
   * @param onLoss told when the primary is deposed or its stream breaks
   */
  public CompletableFuture<Primary> bid(
      Connection connection, boolean takeOver, Consumer<SwitchFault> onLoss) {
    return ask(connection, ElectionId.ZERO, ASKS)
        .thenCompose(
            asked ->
                outbid(asked, takeOver)
                    .thenApply(id -> new Primary(connection, asked.stream(), id, onLoss)));
  }

  private CompletableFuture<Asked> ask(Connection connection, ElectionId lowest, int asksLeft) {
    var stream = new ArbitrationStream(connection);
    return stream
        .offer(lowest)
        .thenApply(notice -> new Asked(stream, notice))
        .exceptionallyCompose(
            thrown -> {
              SwitchFault fault = SwitchFault.of(thrown);
              if (fault.code() != Status.Code.INVALID_ARGUMENT) {
                return failedFuture(fault);
              }
              // Only the text tells an id in use from Stratum's refusal of id 0.
              if (!String.valueOf(fault.getMessage()).contains("already")) {
                return lowest.equals(ElectionId.ZERO)
                    ? ask(connection, ElectionId.ONE, asksLeft)
                    : failedFuture(fault);
              }
              if (asksLeft == 1) {
                var held = new Notice(Status.Code.ALREADY_EXISTS, lowest);
                return completedFuture(new Asked(new ArbitrationStream(connection), held));
              }
              return connection
                  .after(ASK_AGAIN)
                  .thenCompose(due -> ask(connection, lowest, asksLeft - 1));
            });
  }

  private CompletableFuture<ElectionId> outbid(Asked asked, boolean takeOver) {
    ElectionId fresh = Bids.of(clock.millis(), owner);
    ElectionId highest = asked.notice().highest();
    if (!takeOver && !mayOutbid(asked.notice(), fresh)) {
      var fault =
          asked.notice().rivalIsConnected()
              ? new SwitchFault(Reason.DEPOSED, Bids.holder(highest, fresh) + " is primary")
              : ArbitrationStream.deposedBy(highest, fresh);
      asked.stream().lose(fault);
      return failedFuture(fault);
    }
    // A later bid keeps the time of the first, so that it stays below any successor's.
    ElectionId id = Bids.above(lastBid == null ? fresh : Bids.above(lastBid, lastBid), highest);
    lastBid = id;
    return asked.stream()
        .offer(id)
        .thenCompose(
            notice -> {
              if (notice.won()) {
                return completedFuture(id);
              }
              if (takeOver && notice.highest().compareTo(id) > 0) {
                return outbid(new Asked(asked.stream(), notice), true);
              }
              SwitchFault fault = ArbitrationStream.deposedBy(notice.highest(), id);
              asked.stream().lose(fault);
              return failedFuture(fault);
            });
  }

  /**
   * A new writer may displace its job's earlier one. A writer that reconnects may displace only its
   * own dead stream: a higher id of the same job is its successor's.
   */
  private boolean mayOutbid(Notice notice, ElectionId own) {
    boolean superseded = lastBid != null && notice.highest().compareTo(lastBid) > 0;
    return !superseded && (!notice.rivalIsConnected() || Bids.haveSameOwner(notice.highest(), own));
  }
}
