package io.lutra.p4runtime.wire;

import com.google.protobuf.ByteString;
import io.lutra.input.BadInputException;
import io.lutra.pipeline.Match;
import io.lutra.pipeline.TableSpec.Field;
import io.lutra.pipeline.TableSpec.Kind;
import p4.config.v1.P4InfoOuterClass.MatchField;
import p4.v1.P4RuntimeOuterClass.FieldMatch;

/** Translates one field's matches between Lutra's numbers and P4Runtime's byte strings. */
record FieldCodec(int id, Field field) {
  static FieldCodec of(MatchField field) {
    Kind kind =
        switch (field.getMatchType()) {
          case EXACT -> Kind.EXACT;
          case RANGE -> Kind.RANGE;
          case TERNARY -> Kind.TERNARY;
          default ->
              throw new BadInputException(
                  "field " + field.getName() + " has a match kind that Lutra does not use");
        };
    return new FieldCodec(field.getId(), new Field(field.getName(), kind, field.getBitwidth()));
  }

  FieldMatch encode(Match match) {
    var encoded = FieldMatch.newBuilder().setFieldId(id);
    if (match instanceof Match.Exact exact) {
      encoded.setExact(FieldMatch.Exact.newBuilder().setValue(Bytestrings.of(exact.value())));
    } else if (match instanceof Match.Range range) {
      encoded.setRange(
          FieldMatch.Range.newBuilder().setLow(Bytestrings.of(range.low())).setHigh(high(range)));
    } else if (match instanceof Match.Ternary ternary) {
      encoded.setTernary(
          FieldMatch.Ternary.newBuilder()
              .setValue(Bytestrings.of(ternary.value()))
              .setMask(Bytestrings.of(ternary.mask())));
    }
    return encoded.build();
  }

  /**
   * PI takes a range's width from its low end's bytes, so it mistakes 0 to 255 for the whole of any
   * field, and refuses it. A leading zero, which every server must accept, tells the two apart.
   */
  private static ByteString high(Match.Range range) {
    ByteString high = Bytestrings.of(range.high());
    return range.low() == 0 && range.high() == 0xFF ? Bytestrings.of(0).concat(high) : high;
  }

  Match decode(FieldMatch match) {
    int bits = field.bits();
    return switch (match.getFieldMatchTypeCase()) {
      case EXACT -> new Match.Exact(Bytestrings.toLong(match.getExact().getValue(), bits));
      case RANGE ->
          new Match.Range(
              Bytestrings.toLong(match.getRange().getLow(), bits),
              Bytestrings.toLong(match.getRange().getHigh(), bits));
      case TERNARY ->
          new Match.Ternary(
              Bytestrings.toLong(match.getTernary().getValue(), bits),
              Bytestrings.toLong(match.getTernary().getMask(), bits));
      default -> throw new IllegalArgumentException(field.name() + " has the wrong match kind");
    };
  }
}
