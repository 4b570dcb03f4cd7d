import CYajl
import RatingBase

private let yajl = LazyLibrary(YajlAPI(), debianPackage: "libyajl2", load: loadYajlAPI)

/// Streams the pieces of JSON text through YAJL, which keeps numbers as they were written and builds no tree.
package final class JSONReader {
  /// Bytes are valid only during the call that receives them.
  package enum Event {
    case startObject, endObject, startArray, endArray
    case key(UnsafeRawBufferPointer)
    case string(UnsafeRawBufferPointer)
    case number(UnsafeRawBufferPointer)
    case boolean(Bool)
    case null
  }

  /// Holds the function that events go to. A constant can be called without counting references to it.
  private final class Receiver {
    let receive: (Event) throws -> Void

    init(_ receive: @escaping (Event) throws -> Void) { self.receive = receive }
  }

  package static let depthLimit = 64

  /// How many lists and objects are open, and how many events have been received.
  @exclusivity(unchecked) package private(set) var depth = 0
  @exclusivity(unchecked) package private(set) var eventCount = 0
  /// Whether reading ended with an error of the receiver's, and not with a fault in the text.
  package private(set) var wasStopped = false
  private let countsLines: Bool
  @exclusivity(unchecked) private var handle: yajl_handle?
  /// YAJL keeps a pointer to these.
  private let callbacks = UnsafeMutablePointer<yajl_callbacks>.allocate(capacity: 1)
  @exclusivity(unchecked) private var receiver: Unmanaged<Receiver>?
  private var failure: (any Error)?
  /// The piece that YAJL is working on, and the lines before it.
  @exclusivity(unchecked) private var piece = UnsafeRawBufferPointer(start: nil, count: 0)
  @exclusivity(unchecked) private var earlierLines = LineCounter()
  @exclusivity(unchecked) private var surrogateRepair = SurrogateRepair()

  /// It reads any number of values, one after another, which also covers JSON Lines.
  ///
  /// - Parameters:
  ///   - allowsComments: Whether comments are skipped, and are not errors.
  ///   - countsLines: If false, `line` counts from the start of the current piece.
  package init(allowsComments: Bool = true, countsLines: Bool = true) throws {
    self.countsLines = countsLines
    try yajl.require()
    callbacks.initialize(to: Self.makeCallbacks())
    handle = yajl.alloc(callbacks, nil, Unmanaged.passUnretained(self).toOpaque())
    for option in [yajl_allow_multiple_values, yajl_dont_validate_strings]
      + (allowsComments ? [yajl_allow_comments] : [])
    {
      yajlAllow(yajl.functions, handle, option)
    }
  }

  deinit {
    if handle != nil { yajl.free(handle) }
    callbacks.deallocate()
  }

  /// The line of the event being received.
  package var line: Int {
    var lines = earlierLines
    lines.add(UnsafeRawBufferPointer(rebasing: piece.prefix(yajl.get_bytes_consumed(handle))))
    return lines.line
  }

  /// Reads the next piece of the text. After an error, the reader is of no more use.
  package func read(_ piece: UnsafeRawBufferPointer, isLast: Bool = false, _ receive: (Event) throws -> Void) throws {
    try withoutActuallyEscaping(receive) { try sending(to: $0) { try feed(piece, isLast: isLast) } }
  }

  /// Reads the whole of a UTF-8 file.
  package func read(_ file: InputFile, _ receive: (Event) throws -> Void) throws {
    try file.read { try read($0, receive) }
    try read(UnsafeRawBufferPointer(start: nil, count: 0), isLast: true, receive)
  }

  /// Sends the events of all the pieces that `body` feeds, which is quicker than a `read` of each.
  package func sending(to receive: @escaping (Event) throws -> Void, body: () throws -> Void) throws {
    receiver = .passRetained(Receiver(receive))
    defer { receiver.take()?.release() }
    try body()
  }

  package func feed(_ piece: UnsafeRawBufferPointer, isLast: Bool = false) throws {
    try surrogateRepair.repair(piece, isLast: isLast) { piece in
      self.piece = piece
      defer { self.piece = UnsafeRawBufferPointer(start: nil, count: 0) }
      try check(yajl.parse(handle, piece.baseAddress?.assumingMemoryBound(to: UInt8.self), piece.count))
      if countsLines { earlierLines.add(piece) }
    }
    if isLast { try check(yajl.complete_parse(handle)) }
  }

  private func check(_ status: yajl_status) throws {
    guard status != yajl_status_ok else { return }
    if let failure { throw failure }
    let message = yajl.get_error(handle, 0, nil, 0)
    defer { yajl.free_error(handle, message) }
    let cause = message.map { String(cString: $0) }?.halves(around: ":")?.after ?? ""
    throw RatingsmithError(
      "the text is not valid JSON (\(cause.hasSuffix(".") ? String(cause.dropLast()) : cause))", place: "line \(line)")
  }

  @inline(__always)
  private static func send(_ event: Event, to context: UnsafeMutableRawPointer?, nesting: Int = 0) -> Int32 {
    withObject(at: context, as: JSONReader.self) { $0.send(event, nesting: nesting) } == true ? 1 : 0
  }

  /// False if reading must stop.
  @inline(__always) private func send(_ event: Event, nesting: Int) -> Bool {
    depth += nesting
    guard nesting <= 0 || depth <= Self.depthLimit else {
      failure = RatingsmithError("the JSON is nested past the limit of 64 deep", place: "line \(line)")
      return false
    }
    eventCount += 1
    do {
      try receiver?._withUnsafeGuaranteedRef { try $0.receive(event) }
      return true
    } catch {
      (failure, wasStopped) = (error, true)
      return false
    }
  }

  private static func makeCallbacks() -> yajl_callbacks {
    yajl_callbacks(
      yajl_null: { JSONReader.send(.null, to: $0) },
      yajl_boolean: { JSONReader.send(.boolean($1 != 0), to: $0) },
      yajl_integer: nil, yajl_double: nil,
      yajl_number: { JSONReader.send(.number(UnsafeRawBufferPointer(start: $1, count: $2)), to: $0) },
      yajl_string: { JSONReader.send(.string(UnsafeRawBufferPointer(start: $1, count: $2)), to: $0) },
      yajl_start_map: { JSONReader.send(.startObject, to: $0, nesting: 1) },
      yajl_map_key: { JSONReader.send(.key(UnsafeRawBufferPointer(start: $1, count: $2)), to: $0) },
      yajl_end_map: { JSONReader.send(.endObject, to: $0, nesting: -1) },
      yajl_start_array: { JSONReader.send(.startArray, to: $0, nesting: 1) },
      yajl_end_array: { JSONReader.send(.endArray, to: $0, nesting: -1) })
  }
}
