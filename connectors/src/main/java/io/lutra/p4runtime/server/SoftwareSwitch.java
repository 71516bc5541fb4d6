package io.lutra.p4runtime.server;

import static io.lutra.input.BadInputException.require;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.net.HostAndPort;
import io.grpc.InsecureServerCredentials;
import io.grpc.Server;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.lutra.dataplane.DataPlane;
import io.lutra.fleet.SwitchCounters;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.model.Layout;
import io.lutra.p4runtime.wire.P4Infos;
import io.lutra.pipeline.Counter;
import io.lutra.pipeline.Live;
import io.lutra.pipeline.Pipeline;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import p4.v1.P4RuntimeOuterClass.ForwardingPipelineConfig;

/** Lutra's data plane behind a P4Runtime server. Switches in one JVM share gRPC's threads. */
public final class SoftwareSwitch implements AutoCloseable {
  private static final int MAX_REQUEST_BYTES = 256 << 20;

  private final Builder options;
  private final Supplier<DataPlane> unprogrammed;
  private final int port;
  private volatile P4RuntimeService service;
  private Server server;

  private SoftwareSwitch(Builder options) {
    this.options = options;
    unprogrammed = Suppliers.memoize(() -> new DataPlane(options.pipeline));
    service = newService(options, options.firstProgram());
    server = listen(options, service, options.port);
    port = server.getPort();
  }

  /** A switch on a free loopback port, loaded with the program for all of the layout's models. */
  public static SoftwareSwitch start(Layout layout, long deviceId) {
    return builder(Pipeline.of(layout)).deviceId(deviceId).start();
  }

  public static Builder builder(Pipeline pipeline) {
    return new Builder(pipeline);
  }

  public String address() {
    return HostAndPort.fromParts(options.host, port).toString();
  }

  /** How a job reaches this switch without TLS, with a mirror session. */
  public SwitchSpec spec(String name) {
    return new SwitchSpec(
        name,
        address(),
        options.deviceId,
        false,
        1,
        Map.of(),
        List.of(),
        Optional.of(1),
        Optional.empty(),
        Optional.empty(),
        false,
        Optional.empty());
  }

  /** The present data plane. A restart or a program load replaces it, so do not keep it. */
  public DataPlane dataPlane() {
    return service.device().map(Device::plane).orElseGet(unprogrammed);
  }

  /** The live catalogue, or 0 for none. */
  public long version() {
    return dataPlane().read(Live.TABLE).stream()
        .findFirst()
        .map(Live::from)
        .map(Live::version)
        .orElse(0L);
  }

  public SwitchCounters counters() {
    return Counter.summarise(dataPlane()::cells);
  }

  /**
   * Starts again on the same port, with no entries, counts or clients. Stratum keeps the program
   * that it was last given, and PI has only the one that it started with.
   */
  public synchronized void restart() {
    close();
    service =
        newService(
            options,
            options.dialect == Dialect.STRATUM
                ? service.device().map(Device::config)
                : options.firstProgram());
    server = listen(options, service, port);
  }

  /** Drops every connection, as a crash would. The data plane goes on with what it holds. */
  @Override
  public synchronized void close() {
    try {
      server.shutdownNow().awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static P4RuntimeService newService(
      Builder options, Optional<ForwardingPipelineConfig> program) {
    Layout layout = options.pipeline.layout();
    return new P4RuntimeService(
        options.dialect,
        options.deviceId,
        layout,
        program.map(config -> Device.load(config, layout)).orElse(null));
  }

  private static Server listen(Builder options, P4RuntimeService service, int port) {
    try {
      return NettyServerBuilder.forAddress(
              new InetSocketAddress(options.host, port),
              options.tls == null ? InsecureServerCredentials.create() : options.tls.credentials())
          .maxInboundMessageSize(MAX_REQUEST_BYTES)
          .addService(ServerInterceptors.intercept(service, options.interceptors))
          .build()
          .start();
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(
          "cannot listen on %s:%d: %s"
              .formatted(options.host, port, Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  /** By default: device 1, PI's habits, a free port of 127.0.0.1, no TLS, the program loaded. */
  public static final class Builder {
    private final Pipeline pipeline;
    private final List<ServerInterceptor> interceptors = new ArrayList<>();
    private long deviceId = 1;
    private String host = "127.0.0.1";
    private int port;
    private Dialect dialect = Dialect.PI;
    private boolean programmed = true;
    private @Nullable ServerTls tls;

    private Builder(Pipeline pipeline) {
      this.pipeline = pipeline;
    }

    public Builder deviceId(long deviceId) {
      this.deviceId = deviceId;
      return this;
    }

    public Builder listenOn(String host, int port) {
      this.host = host;
      this.port = port;
      return this;
    }

    public Builder dialect(Dialect dialect) {
      this.dialect = dialect;
      return this;
    }

    /** Waits, as a fresh switch does, for a client to load a program. It must be for the layout. */
    public Builder withoutProgram() {
      programmed = false;
      return this;
    }

    public Builder tls(ServerTls tls) {
      this.tls = tls;
      return this;
    }

    public Builder intercept(ServerInterceptor interceptor) {
      interceptors.add(interceptor);
      return this;
    }

    public SoftwareSwitch start() {
      require(deviceId >= 0, "the device id must not be negative");
      if (dialect == Dialect.STRATUM) {
        require(deviceId != 0, "Stratum has no device 0");
        require(
            tls == null || tls.clientCa().isEmpty(), "Stratum never asks for a client certificate");
      }
      return new SoftwareSwitch(this);
    }

    private Optional<ForwardingPipelineConfig> firstProgram() {
      return programmed
          ? Optional.of(
              ForwardingPipelineConfig.newBuilder().setP4Info(P4Infos.of(pipeline)).build())
          : Optional.empty();
    }
  }
}
