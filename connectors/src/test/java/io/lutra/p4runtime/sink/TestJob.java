package io.lutra.p4runtime.sink;

import static org.awaitility.Awaitility.await;

import io.lutra.fleet.Policy;
import io.lutra.fleet.Shares;
import io.lutra.fleet.SwitchGoal;
import io.lutra.fleet.SwitchSpec;
import io.lutra.fleet.SwitchStatus;
import io.lutra.fleet.SwitchStatus.State;
import io.lutra.input.Yaml;
import io.lutra.model.Catalogue;
import io.lutra.model.Layout;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;

/** What a job is to its switches: a keeper, a model store and the statuses that came back. */
public final class TestJob implements AutoCloseable {
  private static final String QUICK_YAML =
      "pollInterval: 30ms, minBackoff: 10ms, maxBackoff: 50ms, drainTime: 0ms, timeout: 60s";

  public static final SinkSettings QUICK = settings("");

  public final Map<Long, Catalogue> store = new ConcurrentHashMap<>();
  public final FleetKeeper keeper;
  private final Layout layout;
  private final Map<String, SwitchStatus> statuses = new ConcurrentHashMap<>();

  public TestJob(Layout layout) {
    this(layout, "job", QUICK, Clock.systemUTC());
  }

  public TestJob(Layout layout, String name, SinkSettings settings, Clock clock) {
    this.layout = layout;
    keeper =
        new FleetKeeper(
            settings,
            name,
            layout,
            this::load,
            status -> statuses.put(status.name(), status),
            clock);
  }

  /** Short waits, and any more settings as {@code "key: value, ..."}. */
  public static SinkSettings settings(String more) {
    return Yaml.parse("{" + QUICK_YAML + ", " + more + "}", SinkSettings.class);
  }

  public static ConditionFactory patiently() {
    return await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(2))
        .atMost(Duration.ofMinutes(2));
  }

  private Catalogue load(long version) throws NoSuchFileException {
    Catalogue catalogue = store.get(version);
    if (catalogue == null) {
      throw new NoSuchFileException("models/" + version);
    }
    return catalogue;
  }

  /** The goal of a catalogue's default model for every packet. */
  public SwitchGoal.Serve goal(SwitchSpec spec, long version, Catalogue catalogue) {
    store.put(version, catalogue);
    return new SwitchGoal.Serve(
        spec, version, Shares.allTo(layout.defaultModel()), Policy.DEFAULT, 0);
  }

  public SwitchStatus install(SwitchSpec spec, long version, Catalogue catalogue) {
    return reach(goal(spec, version, catalogue));
  }

  public SwitchStatus reach(SwitchGoal.Serve goal) {
    keeper.want(goal);
    return awaitStatus(
        goal.spec(),
        status ->
            status.state() == State.IN_SYNC
                && status.version() == goal.version()
                && status.shares().equals(goal.shares()));
  }

  public SwitchStatus expect(SwitchGoal goal, State state) {
    keeper.want(goal);
    return awaitStatus(goal.spec(), status -> status.state() == state);
  }

  public SwitchStatus awaitStatus(SwitchSpec spec, Predicate<SwitchStatus> condition) {
    return patiently()
        .until(() -> statuses.get(spec.name()), status -> status != null && condition.test(status));
  }

  @Override
  public void close() {
    keeper.close();
  }
}
