package io.lutra.p4runtime.sink;

import static io.lutra.input.BadInputException.require;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.Suggestions;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import io.lutra.p4runtime.client.BlockingConnection;
import io.lutra.p4runtime.client.Candidate;
import io.lutra.p4runtime.client.Connection;
import io.lutra.p4runtime.client.Primary;
import io.lutra.p4runtime.wire.Schema;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Pipeline;
import java.time.Duration;
import java.util.Optional;

/** Installs one of a catalogue's models once, as the next version, for every packet. */
public final class Push {
  /**
   * @param installMillis from the first Read of the switch's entries until the model was live
   * @param loadMillis the part of it spent writing the idle banks and reading them back
   * @param flipMillis the part spent on the one Write that made them live
   * @param droppingStopped an operator's stop keeps the policy from dropping
   */
  public record Result(
      String model,
      long version,
      long entriesWritten,
      long installMillis,
      long loadMillis,
      long flipMillis,
      boolean droppingStopped) {}

  private Push() {}

  /**
   * @param takeOver displaces a job or controller that is primary
   * @throws io.lutra.p4runtime.client.SwitchFault if the switch cannot be reached or changed
   */
  public static Result run(
      SwitchSpec spec,
      SinkSettings settings,
      Catalogue catalogue,
      String model,
      Policy policy,
      boolean takeOver) {
    catalogue.layout().requireSwitchFeatures();
    Catalogue chosen = only(catalogue, model);
    Optional<Programs.Offer> offer = spec.program().map(Supplies::offer);
    try (var link = new BlockingConnection(spec, settings.limits())) {
      // Whatever can be refused is refused before anyone is displaced or a program is loaded.
      var loaded = link.run(Connection::program);
      Schema expected = Programs.choose(loaded, offer);
      Pipeline pipeline = expected.pipeline(chosen.layout());
      Target target =
          Target.of(pipeline, 1, Target.Models.of(pipeline, chosen), Shares.allTo(model), policy);
      target.requireFits(expected);

      Primary primary = link.run(open -> Candidate.forCommand().bid(open, takeOver, lost -> {}));
      try {
        Schema schema = link.run(open -> Programs.ensure(open, primary, offer, chosen.layout()));
        var tally = new SinkTally();
        long startNanos = System.nanoTime();
        Installer installer =
            link.run(
                open ->
                    Installer.open(
                        new SwitchWriter(open, primary, schema, tally),
                        schema.pipeline(chosen.layout()),
                        spec.mirrorPort(),
                        settings.drainTime()));
        long version = installer.serving().version() + 1;
        require(version <= Live.MAX_VERSION, "the switch is at the highest version; restart it");
        link.run(open -> installer.reach(target.asVersion(version)));
        return new Result(
            model,
            version,
            tally.entriesWritten(),
            Duration.ofNanos(System.nanoTime() - startNanos).toMillis(),
            Math.round(tally.lastLoadSeconds() * 1000),
            Math.round(tally.lastFlipSeconds() * 1000),
            installer.serving().droppingIsStopped());
      } finally {
        link.run(open -> primary.resign());
      }
    }
  }

  private static Catalogue only(Catalogue catalogue, String model) {
    Optional<Catalogue.Entry> entry = catalogue.entry(model);
    require(
        entry.isPresent(),
        "the catalogue has no model '%s'; %s",
        model,
        Suggestions.forName(model, catalogue.names()));
    Layout layout = catalogue.layout();
    return new Catalogue(
        new Layout(layout.counters(), model, layout.models()),
        catalogue.classes(),
        entry.stream().toList());
  }
}
