package io.lutra.p4runtime.server;

import io.lutra.dataplane.DataPlane;
import io.lutra.model.Layout;
import io.lutra.p4runtime.wire.Schema;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/** A loaded program and its state. Loading another makes a new one, which erases all entries. */
record Device(ForwardingPipelineConfig config, Schema schema, DataPlane plane) {
  /** Takes ids and sizes from the P4Info, which must be that of a program for the layout. */
  static Device load(ForwardingPipelineConfig config, Layout layout) {
    var schema = new Schema(config.getP4Info());
    return new Device(config, schema, new DataPlane(schema.pipeline(layout)));
  }
}
