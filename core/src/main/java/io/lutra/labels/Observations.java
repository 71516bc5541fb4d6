package io.lutra.labels;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.io.ByteArrayDataInput;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import io.lutra.feature.Feature;
import io.lutra.input.BadInputException;
import java.util.ArrayList;
import java.util.List;

/** Many observations, packed in binary wherever they are stored, as JSON would be far slower. */
public record Observations(List<Observation> rows) {
  private static final int FORMAT = 1;
  private static final Interner<String> NAMES = Interners.newWeakInterner();

  @JsonValue
  public byte[] pack() {
    ByteArrayDataOutput out = ByteStreams.newDataOutput(8 + 112 * rows.size());
    out.writeByte(FORMAT);
    out.writeByte(Feature.COUNT);
    out.writeInt(rows.size());
    for (Observation row : rows) {
      out.writeUTF(row.switchName());
      out.writeLong(row.timeMillis());
      write(row.flow(), out);
      for (int value : row.features()) {
        out.writeShort(value);
      }
      out.writeFloat(row.weight());
      out.writeLong(row.version());
      out.writeByte(row.model());
      out.writeByte(row.verdict());
      out.writeUTF(row.label());
    }
    return out.toByteArray();
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Observations unpack(byte[] bytes) {
    ByteArrayDataInput in = ByteStreams.newDataInput(bytes);
    int format = in.readUnsignedByte();
    int featureCount = in.readUnsignedByte();
    BadInputException.require(
        format == FORMAT && featureCount <= Feature.COUNT, "these rows need a newer Lutra");
    List<Observation> rows = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      rows.add(
          new Observation(
              NAMES.intern(in.readUTF()),
              in.readLong(),
              readFlow(in),
              readFeatures(in, featureCount),
              in.readFloat(),
              in.readLong(),
              in.readUnsignedByte(),
              in.readUnsignedByte(),
              NAMES.intern(in.readUTF())));
    }
    return new Observations(rows);
  }

  private static void write(Flow flow, ByteArrayDataOutput out) {
    out.writeLong(flow.sourceHigh());
    out.writeLong(flow.sourceLow());
    out.writeLong(flow.destinationHigh());
    out.writeLong(flow.destinationLow());
    out.writeByte(flow.protocol());
    out.writeShort(flow.sourcePort());
    out.writeShort(flow.destinationPort());
  }

  private static Flow readFlow(ByteArrayDataInput in) {
    return new Flow(
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readUnsignedByte(),
        in.readUnsignedShort(),
        in.readUnsignedShort());
  }

  private static int[] readFeatures(ByteArrayDataInput in, int count) {
    int[] features = new int[Feature.COUNT];
    for (int i = 0; i < count; i++) {
      features[i] = in.readUnsignedShort();
    }
    return features;
  }
}
