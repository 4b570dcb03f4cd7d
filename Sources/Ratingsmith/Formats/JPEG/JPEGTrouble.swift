import CJPEG

/// Collects the warnings and the error of one libjpeg encoder or decoder.
final class JPEGTrouble {
  let manager: UnsafeMutablePointer<jpeg_error_mgr>?
  private let errors: UnsafeMutablePointer<JPEGErrors>

  init() throws {
    try libjpeg.require()
    errors = .allocate(capacity: 1)
    errors.initialize(to: JPEGErrors())
    // Real files have about ten scans. Each one revisits every pixel, so thousands would take minutes.
    errors.pointee.scanLimit = 500
    manager = jpegCatchErrors(libjpeg.functions, errors)
  }

  deinit { errors.deallocate() }

  func hasWarned(of codes: J_MESSAGE_CODE...) -> Bool { codes.contains { jpegHasWarned(errors, $0) } }

  /// As libjpeg words it, with a question mark for each of its numbers.
  var lastMessage: String {
    let manager = errors.pointee.manager
    return manager.jpeg_message_table[Int(manager.msg_code)].map { String(cString: $0).replacing("%d", with: "?") }
      ?? ""
  }
}
