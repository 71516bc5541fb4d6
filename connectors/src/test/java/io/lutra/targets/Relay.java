package io.lutra.targets;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves a Unix socket on loopback, so that a client outside a namespace needs no route into it.
 */
public final class Relay implements AutoCloseable {
  private final ServerSocketChannel server = ServerSocketChannel.open();
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public Relay(Path socket) throws IOException {
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    threads.execute(
        () -> {
          while (server.isOpen()) {
            accept(socket);
          }
        });
  }

  public String address() {
    return "127.0.0.1:" + server.socket().getLocalPort();
  }

  private void accept(Path socket) {
    try {
      SocketChannel outer = server.accept().setOption(StandardSocketOptions.TCP_NODELAY, true);
      threads.execute(() -> join(outer, socket));
    } catch (IOException closed) {
      // The relay is being closed, which ends the loop.
    }
  }

  private void join(SocketChannel outer, Path socket) {
    try (outer;
        var inner = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      threads.execute(() -> copy(inner, outer));
      copy(outer, inner);
    } catch (IOException refused) {
      // The client sees its connection end, as it would with no relay.
    }
  }

  private static void copy(SocketChannel from, SocketChannel to) {
    try (to) {
      for (var buffer = ByteBuffer.allocate(1 << 16); from.read(buffer) >= 0; buffer.compact()) {
        to.write(buffer.flip());
      }
    } catch (IOException ended) {
      // One side has gone, and the other is now closed too.
    }
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
