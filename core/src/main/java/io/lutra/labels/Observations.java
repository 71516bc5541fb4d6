package io.lutra.labels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.lutra.feature.Feature;
import io.lutra.input.BadInputException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Many observations, packed in binary wherever they are stored, as JSON would be far slower. */
public record Observations(List<Observation> rows) {
  private static final byte FORMAT = 1;
  private static final int HEADER_BYTES = 10;
  private static final int ROW_BYTES = 67 + Short.BYTES * Feature.COUNT;

  /** The switches' and classes' names come first, and a row gives their positions. */
  @JsonValue
  public byte[] pack() {
    Map<String, Integer> positions = new LinkedHashMap<>();
    for (Observation row : rows) {
      positions.putIfAbsent(row.switchName(), positions.size());
      positions.putIfAbsent(row.label(), positions.size());
    }
    List<byte[]> names = positions.keySet().stream().map(name -> name.getBytes(UTF_8)).toList();
    int nameBytes = names.stream().mapToInt(name -> Short.BYTES + name.length).sum();
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + nameBytes + ROW_BYTES * rows.size());
    out.put(FORMAT).put((byte) Feature.COUNT).putInt(names.size());
    names.forEach(name -> out.putChar((char) name.length).put(name));
    out.putInt(rows.size());
    for (Observation row : rows) {
      out.putInt(positions.getOrDefault(row.switchName(), 0)).putLong(row.timeMillis());
      write(row.flow(), out);
      for (int value : row.features()) {
        out.putChar((char) value);
      }
      out.putFloat(row.weight()).putLong(row.version());
      out.put((byte) row.model()).put((byte) row.verdict());
      out.putInt(positions.getOrDefault(row.label(), 0));
    }
    return out.array();
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Observations unpack(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    int format = in.get();
    int featureCount = in.get();
    BadInputException.require(
        format == FORMAT && featureCount <= Feature.COUNT, "these rows need a newer Lutra");
    List<String> names = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      byte[] name = new byte[in.getChar()];
      in.get(name);
      names.add(new String(name, UTF_8));
    }
    List<Observation> rows = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      rows.add(
          new Observation(
              names.get(in.getInt()),
              in.getLong(),
              readFlow(in),
              readFeatures(in, featureCount),
              in.getFloat(),
              in.getLong(),
              in.get(),
              in.get(),
              names.get(in.getInt())));
    }
    return new Observations(rows);
  }

  private static void write(Flow flow, ByteBuffer out) {
    out.putLong(flow.sourceHigh()).putLong(flow.sourceLow());
    out.putLong(flow.destinationHigh()).putLong(flow.destinationLow());
    out.put((byte) flow.protocol());
    out.putChar((char) flow.sourcePort()).putChar((char) flow.destinationPort());
  }

  private static Flow readFlow(ByteBuffer in) {
    return new Flow(
        in.getLong(),
        in.getLong(),
        in.getLong(),
        in.getLong(),
        Byte.toUnsignedInt(in.get()),
        in.getChar(),
        in.getChar());
  }

  private static int[] readFeatures(ByteBuffer in, int count) {
    int[] features = new int[Feature.COUNT];
    for (int i = 0; i < count; i++) {
      features[i] = in.getChar();
    }
    return features;
  }
}
