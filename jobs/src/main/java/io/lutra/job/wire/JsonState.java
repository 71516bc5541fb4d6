package io.lutra.job.wire;

import io.lutra.messages.Envelopes;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** Operator state as versioned JSON, which names no class and so outlives any renaming. */
public final class JsonState<T> {
  private final ListState<byte[]> state;
  private final Class<T> type;

  private JsonState(ListState<byte[]> state, Class<T> type) {
    this.state = state;
    this.type = type;
  }

  /** State whose items are dealt out among the instances on a restore. */
  public static <T> JsonState<T> split(
      StateInitializationContext context, String name, Class<T> type) throws Exception {
    return new JsonState<>(context.getOperatorStateStore().getListState(descriptor(name)), type);
  }

  /** State of which every instance gets all on a restore. */
  public static <T> JsonState<T> shared(
      StateInitializationContext context, String name, Class<T> type) throws Exception {
    return new JsonState<>(
        context.getOperatorStateStore().getUnionListState(descriptor(name)), type);
  }

  private static ListStateDescriptor<byte[]> descriptor(String name) {
    return new ListStateDescriptor<>(name, BytePrimitiveArraySerializer.INSTANCE);
  }

  public List<T> read() throws Exception {
    List<T> items = new ArrayList<>();
    state.get().forEach(bytes -> items.add(Envelopes.read(bytes, type)));
    return items;
  }

  public void write(List<T> items) throws Exception {
    state.update(items.stream().map(Envelopes::write).toList());
  }
}
