package io.lutra.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** The part of a model that is compiled into the P4 program, and that retraining cannot change. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = CascadeShape.class, name = "cascade"),
  @JsonSubTypes.Type(value = NetworkShape.class, name = "network")
})
public sealed interface Shape permits CascadeShape, NetworkShape {
  String name();

  List<Input> inputs();

  /** A software switch's work for one packet, in table lookups. */
  double lookups();

  default List<String> features() {
    return inputs().stream().map(Input::feature).toList();
  }
}
