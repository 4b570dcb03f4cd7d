import Glibc
import RatingBase
import RatingSystem

/// One calling thread's JSON parser and last response. ctypes copies a response that the library keeps, so Python makes
/// one foreign call where reading and freeing it would take three.
final class ThreadSession {
  private static let retainedByteLimit = 1_000_000
  private static let key: pthread_key_t = {
    var key = pthread_key_t()
    pthread_key_create(&key) { stored in
      if let stored { Unmanaged<ThreadSession>.fromOpaque(stored).release() }
    }
    return key
  }()

  /// Nil before the first request, and after one that is not valid JSON.
  private var reader: JSONReader?
  private var response = JSONWriter()

  static var current: ThreadSession {
    if let stored = pthread_getspecific(key) {
      return Unmanaged<ThreadSession>.fromOpaque(stored).takeUnretainedValue()
    }
    let session = ThreadSession()
    pthread_setspecific(key, Unmanaged.passRetained(session).toOpaque())
    return session
  }

  /// Returns the zero-terminated response, which is valid until the next call.
  func respond(to json: UnsafeRawBufferPointer, payload: UnsafeRawPointer?) -> UnsafeRawPointer? {
    response.reset(keepingUpTo: Self.retainedByteLimit)
    response.writeResponse { response in
      try ForkGuard.beginCall()
      defer { ForkGuard.endCall() }
      try Request(parse(json), payload: payload).perform(into: &response)
    }
    response.buffer.append(byte: 0)
    return response.buffer.contents.baseAddress
  }

  private func parse(_ json: UnsafeRawBufferPointer) throws -> JSONValue {
    let idleReader = try reader.take() ?? JSONReader()
    let object = try JSONValue { try idleReader.read(json, $0) }
    reader = idleReader
    return object
  }
}
