package io.lutra.control;

import com.google.common.collect.ImmutableMap;
import io.lutra.fleet.Policy;
import io.lutra.fleet.SwitchSpec;
import io.lutra.packet.Prefix;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Operators' standing orders. They are kept apart from the configuration, so that a changed file
 * still takes effect on all that no order has touched.
 *
 * @param allowed by prefix, whether it was put on the allow-list or taken off
 */
public record Overrides(
    Map<String, SwitchSpec> added,
    List<String> removed,
    Map<String, Policy.Action> actions,
    Map<String, Boolean> allowed,
    boolean droppingStopped) {

  public static final Overrides NONE =
      new Overrides(Map.of(), List.of(), Map.of(), Map.of(), false);

  public Overrides with(Order.Standing order) {
    if (order instanceof Order.AddSwitch add) {
      String name = add.spec().name();
      return new Overrides(
          put(added, name, add.spec()),
          removedBut(name).toList(),
          actions,
          allowed,
          droppingStopped);
    } else if (order instanceof Order.RemoveSwitch remove) {
      var kept = new HashMap<>(added);
      kept.remove(remove.name());
      List<String> gone =
          Stream.concat(removedBut(remove.name()), Stream.of(remove.name())).toList();
      return new Overrides(kept, gone, actions, allowed, droppingStopped);
    } else if (order instanceof Order.SetAction set) {
      return new Overrides(
          added, removed, put(actions, set.className(), set.action()), allowed, droppingStopped);
    } else if (order instanceof Order.Allow allow) {
      return new Overrides(
          added,
          removed,
          actions,
          put(allowed, allow.prefix().toString(), allow.allowed()),
          droppingStopped);
    }
    return new Overrides(added, removed, actions, allowed, !((Order.Dropping) order).enabled());
  }

  public NavigableMap<String, SwitchSpec> switches(List<SwitchSpec> configured) {
    NavigableMap<String, SwitchSpec> switches = new TreeMap<>();
    configured.forEach(spec -> switches.put(spec.name(), spec));
    removed.forEach(switches::remove);
    switches.putAll(added);
    return switches;
  }

  public Policy policy(Policy configured) {
    Map<String, Policy.Action> all = new HashMap<>(configured.actions());
    all.putAll(actions);
    all.values().removeIf(action -> droppingStopped && action == Policy.Action.DROP);
    List<Prefix> allow =
        Stream.concat(
                configured.allow().stream(), allowed.keySet().stream().sorted().map(Prefix::parse))
            .filter(prefix -> allowed.getOrDefault(prefix.toString(), true))
            .distinct()
            .toList();
    return new Policy(
        all,
        allow,
        configured.dropControlTraffic(),
        configured.maxFalseAlarmRate(),
        configured.mirror());
  }

  private Stream<String> removedBut(String name) {
    return removed.stream().filter(other -> !other.equals(name));
  }

  private static <V> Map<String, V> put(Map<String, V> map, String key, V value) {
    return ImmutableMap.<String, V>builder().putAll(map).put(key, value).buildKeepingLast();
  }
}
