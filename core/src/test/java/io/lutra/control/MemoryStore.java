package io.lutra.control;

import io.lutra.model.Catalogue;
import io.lutra.rollout.ModelStore;
import io.lutra.rollout.RolloutState;
import java.io.IOException;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** A store that can be made to fail. */
final class MemoryStore implements ModelStore {
  final NavigableMap<Long, Catalogue> catalogues = new TreeMap<>();
  Optional<RolloutState> rollout = Optional.empty();
  boolean full;

  @Override
  public NavigableSet<Long> versions() {
    return new TreeSet<>(catalogues.keySet());
  }

  @Override
  public Catalogue load(long version) throws IOException {
    return Optional.ofNullable(catalogues.get(version))
        .orElseThrow(() -> new IOException("no version " + version));
  }

  @Override
  public void save(long version, Catalogue catalogue) throws IOException {
    if (full || catalogues.putIfAbsent(version, catalogue) != null) {
      throw new IOException("cannot write version " + version);
    }
  }

  @Override
  public void delete(long version) {
    catalogues.remove(version);
  }

  @Override
  public Optional<RolloutState> loadRollout() {
    return rollout;
  }

  @Override
  public void saveRollout(RolloutState state) throws IOException {
    if (full) {
      throw new IOException("the disk is full");
    }
    rollout = Optional.of(state);
  }
}
