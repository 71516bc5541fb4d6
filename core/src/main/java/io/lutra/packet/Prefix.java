package io.lutra.packet;

import static io.lutra.input.BadInputException.require;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;

/**
 * A host or network, in the 128-bit addresses of {@link Headers}: an IPv4 /24 has length 120. Bits
 * past the length are zero.
 */
public record Prefix(long high, long low, int length) {
  public static final int HOST_LENGTH = 128;
  public static final Prefix ANY = new Prefix(0, 0, 0);
  private static final int IPV4_START = 96;

  public Prefix {
    high &= highMask(length);
    low &= lowMask(length);
  }

  public static Prefix host(long high, long low) {
    return new Prefix(high, low, HOST_LENGTH);
  }

  /** Reads {@code 10.0.0.1}, {@code 10.0.0.0/8} or the IPv6 forms, and never asks DNS. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static Prefix parse(String text) {
    String[] parts = text.strip().split("/", 2);
    require(
        !parts[0].contains("%") && InetAddresses.isInetAddress(parts[0]),
        "'%s' is not an IP address or prefix",
        text);
    byte[] address = InetAddresses.forString(parts[0]).getAddress();
    int width = address.length * 8;
    Integer length = parts.length == 1 ? Integer.valueOf(width) : Ints.tryParse(parts[1]);
    int bits = length == null ? -1 : length;
    require(bits >= 0 && bits <= width, "'%s' needs a prefix length from 0 to %d", text, width);
    return width == HOST_LENGTH
        ? new Prefix(Bytes.i64(address, 0), Bytes.i64(address, 8), bits)
        : new Prefix(0, Bytes.u32(address, 0), IPV4_START + bits);
  }

  public boolean contains(long addressHigh, long addressLow) {
    return (addressHigh & highMask(length)) == high && (addressLow & lowMask(length)) == low;
  }

  public static long highMask(int length) {
    return length == 0 ? 0 : -1L << Math.max(0, 64 - length);
  }

  public static long lowMask(int length) {
    return length <= 64 ? 0 : -1L << (HOST_LENGTH - length);
  }

  @JsonValue
  @Override
  public String toString() {
    boolean ipv4 = high == 0 && low >>> 32 == 0 && length >= IPV4_START;
    byte[] bytes = new byte[16];
    Bytes.put64(bytes, 0, high);
    Bytes.put64(bytes, 8, low);
    var number = new BigInteger(1, bytes);
    String address =
        InetAddresses.toAddrString(
            ipv4
                ? InetAddresses.fromIPv4BigInteger(number)
                : InetAddresses.fromIPv6BigInteger(number));
    return length == HOST_LENGTH ? address : address + "/" + (ipv4 ? length - IPV4_START : length);
  }
}
