package io.lutra.p4runtime.client;

import static io.lutra.input.BadInputException.require;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.grpc.ChannelCredentials;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.lutra.fleet.SwitchSpec;
import io.lutra.input.BadInputException;
import io.lutra.p4runtime.wire.PemFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;

/**
 * Opens gRPC channels to switches. There are no keepalive pings, since PI answers frequent ones by
 * closing the connection; callers check liveness with a small Read.
 */
public final class Channels {
  /** Servers return a whole table in one message. */
  private static final int MAX_MESSAGE_BYTES = 256 << 20;

  /** A failed Write has an error for every update in a trailer, and overflow ends the channel. */
  private static final int METADATA_BYTES_PER_UPDATE = 2 << 10;

  private Channels() {}

  static ManagedChannel open(SwitchSpec spec, int batchSize, Executor callbacks) {
    var address = HostAndPort.fromString(spec.address());
    NettyChannelBuilder builder;
    try {
      builder =
          NettyChannelBuilder.forAddress(address.getHost(), address.getPort(), credentials(spec));
      spec.tls().flatMap(SwitchSpec.Tls::serverName).ifPresent(builder::overrideAuthority);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(spec.address() + ": " + e.getMessage(), e);
    }
    return builder
        .executor(callbacks)
        .maxInboundMessageSize(MAX_MESSAGE_BYTES)
        .maxInboundMetadataSize((batchSize + 4) * METADATA_BYTES_PER_UPDATE)
        .disableServiceConfigLookUp()
        .disableRetry()
        .build();
  }

  /** Judged by the text alone, since a name may resolve elsewhere later. */
  public static boolean isLoopback(String host) {
    return host.equalsIgnoreCase("localhost")
        || (InetAddresses.isInetAddress(host) && InetAddresses.forString(host).isLoopbackAddress());
  }

  /** Refuses settings that cannot or must not be used, without connecting. */
  public static ChannelCredentials credentials(SwitchSpec spec) {
    if (spec.tls().isEmpty()) {
      require(
          spec.allowPlaintext() || isLoopback(HostAndPort.fromString(spec.address()).getHost()),
          "%s is not loopback, so it needs TLS; to go without, set allowPlaintext (--allow-plaintext)",
          spec.address());
      return InsecureChannelCredentials.create();
    }
    SwitchSpec.Tls tls = spec.tls().get();
    var credentials = TlsChannelCredentials.newBuilder();
    try {
      if (tls.ca().isPresent()) {
        credentials.trustManager(PemFiles.certificates(tls.ca().get()));
      }
      if (tls.certificate().isPresent()) {
        credentials.keyManager(
            PemFiles.certificates(tls.certificate().get()), PemFiles.key(tls.key().orElseThrow()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return credentials.build();
  }
}
