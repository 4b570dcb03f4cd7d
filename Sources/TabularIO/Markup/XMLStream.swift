import CXML
import RatingBase
import RatingSystem

/// Streams XML through libxml2, which is given no way to resolve an entity or to reach the network.
final class XMLStream {
  /// A name without its prefix, in libxml2's own memory. Making a string of each would take a tenth of the time of
  /// reading a sheet.
  struct Name {
    private let characters: UnsafePointer<CChar>

    fileprivate init(_ name: UnsafePointer<xmlChar>?) {
      characters = name.map { UnsafeRawPointer($0).assumingMemoryBound(to: CChar.self) } ?? StaticString("").characters
    }

    var text: String { String(cString: characters) }

    static func == (name: Name, text: StaticString) -> Bool {
      name.characters.pointee == text.characters.pointee && name.characters.equals(text)
    }

    static func ~= (text: StaticString, name: Name) -> Bool { name == text }
  }

  /// Valid only during the call that receives it.
  struct Element {
    let name: Name
    /// Five pointers each: local name, prefix, namespace, and the value's start and end.
    fileprivate let attributes: UnsafeBufferPointer<UnsafePointer<xmlChar>?>

    subscript(name: StaticString) -> String? {
      for index in stride(from: 0, to: attributes.count, by: 5) where Name(attributes[index]) == name {
        return getValue(at: index)
      }
      return nil
    }

    func listAttributes() -> [(name: String, value: String)] {
      stride(from: 0, to: attributes.count, by: 5).map { (Name(attributes[$0]).text, getValue(at: $0)) }
    }

    private func getValue(at index: Int) -> String {
      guard let start = attributes[index + 3], let end = attributes[index + 4] else { return "" }
      let value = UnsafeBufferPointer(start: start, count: end - start)
      let text = String(decoding: value, as: UTF8.self)
      // Without entity substitution, libxml2 hands on every ampersand in this form.
      return value.contains(UInt8(ascii: "&")) ? text.replacing("&#38;", with: "&") : text
    }

    /// For a boolean attribute, which XML Schema lets be written in two ways.
    func isSet(_ attribute: StaticString) -> Bool { self[attribute].map { $0 == "1" || $0 == "true" } ?? false }
  }

  private let start: (Element) throws -> Void
  private let end: (Name) throws -> Void
  private var failure: (any Error)?
  /// The first error that libxml2 reported.
  private var syntaxError: RatingsmithError?
  private let text: (UnsafeRawBufferPointer) -> Void

  init(
    start: @escaping (Element) throws -> Void, end: @escaping (Name) throws -> Void = { _ in },
    text: @escaping (UnsafeRawBufferPointer) -> Void = { _ in }
  ) {
    self.start = start
    self.end = end
    self.text = text
  }

  /// False if there is no such member.
  @discardableResult
  func read(_ member: String, in zip: ZipArchive) throws -> Bool {
    let damaged = RatingsmithError("the workbook is damaged: \(member.quoted) is not valid XML", hint: "Save it again.")
    return try parse(reportingErrorsAs: damaged) { try zip.read(member, body: $0) }
  }

  /// Reads a document in the encoding that it declares.
  func read(_ file: InputFile) throws {
    // A declaration must come first, but templates often put an empty line before it.
    var isAtStart = true
    _ = try parse(reportingErrorsAs: nil) { feed in
      try file.read { chunk in
        let text = isAtStart ? chunk.drop { $0 == 0x20 || $0.isLineEnd } : chunk[...]
        isAtStart = false
        if !text.isEmpty { try feed(UnsafeRawBufferPointer(rebasing: text)) }
      }
      return true
    }
  }

  /// - Parameters:
  ///   - replacement: Thrown in place of libxml2's own syntax error.
  ///   - read: Passes the document to the function that it is given, or returns false if there is none.
  private func parse(
    reportingErrorsAs replacement: RatingsmithError?, read: ((UnsafeRawBufferPointer) throws -> Void) throws -> Bool
  ) throws -> Bool {
    try xml.require()
    xml.InitParser()
    var handler = Self.makeHandler()
    let parser = xml.CreatePushParserCtxt(&handler, Unmanaged.passUnretained(self).toOpaque(), nil, 0, nil)
    defer {
      // libxml2 keeps entity declarations in a document of its own.
      xml.FreeDoc(parser?.pointee.myDoc)
      xml.FreeParserCtxt(parser)
    }
    _ = xml.CtxtUseOptions(parser, Int32(XML_PARSE_NONET.rawValue))
    let feed = { [self] (bytes: UnsafeRawBufferPointer) in
      let characters = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      let status = xml.ParseChunk(parser, characters, Int32(bytes.count), bytes.isEmpty ? 1 : 0)
      if let failure { throw failure }
      guard parser?.pointee.wellFormed != 1 || status == XML_ERR_INVALID_ENCODING.rawValue else { return }
      throw replacement ?? syntaxError ?? RatingsmithError("the text is not valid XML")
    }
    guard try read(feed) else { return false }
    try feed(UnsafeRawBufferPointer(start: nil, count: 0))
    return true
  }

  /// Runs a callback, unless an earlier one has failed.
  private func perform(_ callback: () throws -> Void) {
    guard failure == nil else { return }
    do { try callback() } catch { failure = error }
  }

  private static func makeHandler() -> xmlSAXHandler {
    var handler = xmlSAXHandler()
    handler.initialized = XML_SAX2_MAGIC
    handler.startElementNs = { context, name, _, _, _, _, count, _, attributes in
      let element = Element(name: Name(name), attributes: UnsafeBufferPointer(start: attributes, count: Int(count) * 5))
      withObject(at: context, as: XMLStream.self) { stream in stream.perform { try stream.start(element) } }
    }
    handler.endElementNs = { context, name, _, _ in
      withObject(at: context, as: XMLStream.self) { stream in stream.perform { try stream.end(Name(name)) } }
    }
    handler.characters = { context, bytes, count in
      withObject(at: context, as: XMLStream.self) { $0.text(UnsafeRawBufferPointer(start: bytes, count: Int(count))) }
    }
    handler.ignorableWhitespace = handler.characters
    handler.entityDecl = { context, name, _, _, _, _ in
      let error = RatingsmithError(
        "the XML declares the entity \(Name(name).text.quoted), and entities are not expanded")
      withObject(at: context, as: XMLStream.self) { stream in stream.perform { throw error } }
    }
    // This also keeps libxml2's messages off standard error.
    handler.serror = { context, error in
      guard let error = error?.pointee, error.level == XML_ERR_FATAL else { return }
      let cause = error.message.map { String(cString: $0).prefix { !$0.isNewline } } ?? ""
      withObject(at: context, as: XMLStream.self) {
        $0.syntaxError =
          $0.syntaxError ?? RatingsmithError("the text is not valid XML (\(cause))", place: "line \(error.line)")
      }
    }
    return handler
  }
}
