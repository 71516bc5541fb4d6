package io.lutra.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.lutra.input.Json;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Ports and HTTP on 127.0.0.1. */
final class Loopback {
  static final String HOST = "127.0.0.1";

  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static int nextPort = 20_000 + (int) (ProcessHandle.current().pid() % 100) * 100;

  private Loopback() {}

  /**
   * A port for a process that binds it seconds from now. It is below the range that the system
   * hands out, where any new socket could take it first.
   */
  static synchronized int freePort() throws IOException {
    while (true) {
      try (var socket = new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
        return socket.getLocalPort();
      } catch (BindException taken) {
        // Try the next.
      }
    }
  }

  static String get(int port, String path) throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(URI.create("http://" + HOST + ":" + port + path))
            .timeout(Duration.ofMinutes(1));
    HttpResponse<String> response =
        HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(path + " gave " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }

  static JsonNode json(int port, String path) throws IOException, InterruptedException {
    return Json.MAPPER.readTree(get(port, path));
  }
}
