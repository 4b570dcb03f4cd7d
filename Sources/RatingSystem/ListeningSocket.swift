import Glibc
import RatingBase

/// A socket that is bound here, and not by libmicrohttpd, so that a failure can be explained.
package struct ListeningSocket {
  package let descriptor: Int32
  /// The port that was asked for, or the one that the system chose.
  package let port: Int

  package init(host: String, port: Int) throws {
    var hints = addrinfo()
    (hints.ai_flags, hints.ai_socktype) = (AI_PASSIVE, Int32(SOCK_STREAM.rawValue))
    var found: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host == "localhost" ? "127.0.0.1" : host, String(port), &hints, &found) == 0,
      let address = found?.pointee
    else {
      throw RatingsmithError(
        "\(host.quoted) is not an address", hint: "Use 127.0.0.1, or 0.0.0.0 for every interface.", option: "host")
    }
    defer { freeaddrinfo(found) }
    descriptor = socket(
      address.ai_family, address.ai_socktype | Int32(SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue), 0)
    var isOn: Int32 = 1
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, 4)
    guard bind(descriptor, address.ai_addr, address.ai_addrlen) == 0, listen(descriptor, SOMAXCONN) == 0 else {
      let code = errno
      close(descriptor)
      guard code == EADDRINUSE else {
        throw RatingsmithError(cannot: "listen on", "\(host):\(port)", code: code, isFile: false)
      }
      throw RatingsmithError(
        "port \(port) is already in use", hint: "Choose another with \(option: "port").", kind: .system)
    }
    var length = address.ai_addrlen
    getsockname(descriptor, address.ai_addr, &length)
    // IPv4 and IPv6 addresses keep the port in the same place.
    self.port = Int(UInt16(bigEndian: UnsafeRawPointer(address.ai_addr).load(fromByteOffset: 2, as: UInt16.self)))
  }
}
