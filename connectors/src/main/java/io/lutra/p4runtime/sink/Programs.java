package io.lutra.p4runtime.sink;

import static io.lutra.input.BadInputException.require;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.lutra.model.Layout;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/** Decides whether to load a program, which wipes the switch. */
final class Programs {
  /** An operator's program, and whether it may be loaded over another. */
  record Offer(ForwardingPipelineConfig config, boolean replace) {}

  private Programs() {}

  /** The schema of the switch's program, after loading the offered one if need be. */
  static CompletableFuture<Schema> ensure(
      Connection connection, Primary primary, Optional<Offer> offer, Layout layout) {
    return connection
        .program()
        .thenCompose(
            loaded -> {
              Schema schema = choose(loaded, offer);
              schema.pipeline(layout);
              return offer.isEmpty() || keeps(loaded, offer.get())
                  ? completedFuture(schema)
                  : primary.load(offer.get().config()).thenApply(done -> schema);
            });
  }

  /** The schema that {@link #ensure} would end with. */
  static Schema choose(Optional<ForwardingPipelineConfig> loaded, Optional<Offer> offer) {
    return Schema.of(
        offer.filter(given -> !keeps(loaded, given)).map(Offer::config).or(() -> loaded));
  }

  /** A program that was loaded another way has no cookie, and is judged by its P4Info alone. */
  private static boolean keeps(Optional<ForwardingPipelineConfig> loaded, Offer offer) {
    if (loaded.isEmpty()) {
      return false;
    }
    long cookie = loaded.get().getCookie().getCookie();
    long wanted = offer.config().getCookie().getCookie();
    require(
        cookie == wanted || cookie == 0 || offer.replace(),
        "the switch runs a different program (cookie %x, not %x); to load this one, which wipes"
            + " the switch, set program.replace (--replace-program)",
        cookie,
        wanted);
    return cookie == wanted || !offer.replace();
  }
}
