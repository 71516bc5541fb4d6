package io.lutra.cluster;

import com.google.common.net.HostAndPort;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A TCP relay on loopback that can be cut. A cut swallows bytes and closes nothing. */
final class Cable implements AutoCloseable {
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  /** Odd while it is cut. A connection that has met a cut stays dead. */
  private final AtomicInteger changes = new AtomicInteger();

  Cable(String target) throws IOException {
    int port = HostAndPort.fromString(target).getPort();
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket near = server.accept();
              var far = new Socket(InetAddress.getLoopbackAddress(), port);
              int madeAt = changes.get();
              threads.execute(() -> copy(near, far, madeAt));
              threads.execute(() -> copy(far, near, madeAt));
            }
          } catch (IOException closed) {
            // The cable is being closed.
          }
        });
  }

  String address() {
    return Loopback.HOST + ":" + server.getLocalPort();
  }

  void cut() {
    changes.updateAndGet(count -> count | 1);
  }

  void mend() {
    changes.updateAndGet(count -> count + count % 2);
  }

  private void copy(Socket from, Socket to, int madeAt) {
    byte[] buffer = new byte[1 << 16];
    try {
      for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
        if (isAlive(madeAt)) {
          to.getOutputStream().write(buffer, 0, count);
        }
      }
      if (isAlive(madeAt)) {
        to.close();
      }
    } catch (IOException ended) {
      // One side has gone.
    }
  }

  private boolean isAlive(int madeAt) {
    return madeAt % 2 == 0 && changes.get() == madeAt;
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
