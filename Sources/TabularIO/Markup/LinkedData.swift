import CXML
import RatingBase
import RatingSystem

/// Extracts the JSON-LD from an HTML page. The parser loads nothing that the page refers to.
final class LinkedData {
  private var scripts: [[UInt8]] = []
  private var isInScript = false

  /// Returns the nodes of all the page's scripts as one `@graph`.
  ///
  /// - Parameter page: UTF-8.
  static func extractGraph(fromHTML page: [UInt8]) throws -> JSONValue {
    let extractor = LinkedData()
    try extractor.collectScripts(in: page)
    guard !extractor.scripts.isEmpty else {
      throw RatingsmithError(
        "expected a table, got an HTML page without JSON-LD",
        hint: "If it is an error or login page, fetch the table again.")
    }
    let documents = try extractor.scripts.enumerated().map { index, script in
      do {
        return try parseScript(script)
      } catch var error as RatingsmithError {
        error.place = "JSON-LD script \(index + 1)"
        throw error
      }
    }
    return .object([JSONValue.Member(key: "@graph", value: .array(documents.flatMap(listNodes)))])
  }

  private static func listNodes(in value: JSONValue) -> [JSONValue] {
    if case .array(let elements) = value { return elements.flatMap(listNodes) }
    return value["@graph"].map(listNodes) ?? (value.members.isEmpty ? [] : [value])
  }

  private static func parseScript(_ script: [UInt8]) throws -> JSONValue {
    let parse = { (bytes: [UInt8]) in
      var loose = LooseJSON()
      var strict = ByteBuffer()
      bytes.withUnsafeBytes { loose.tighten($0, into: &strict) }
      return try JSONValue(parsing: InputFile(bytes: strict.bytes, name: ""))
    }
    guard script.contains(where: { $0 > 0x20 }) else { return .literal("null") }
    // Templates often leave raw line breaks in strings, which search engines accept.
    return try (try? parse(script)) ?? parse(script.map { max($0, 0x20) })
  }

  private func collectScripts(in page: [UInt8]) throws {
    try xml.require()
    try html.require()
    xml.InitParser()
    var handler = xmlSAXHandler()
    handler.startElement = { context, name, attributes in
      withObject(at: context, as: LinkedData.self) { $0.startElement(named: name, attributes: attributes) }
    }
    handler.endElement = { context, _ in withObject(at: context, as: LinkedData.self) { $0.isInScript = false } }
    handler.cdataBlock = { context, bytes, count in
      withObject(at: context, as: LinkedData.self) {
        if $0.isInScript { $0.scripts[$0.scripts.count - 1] += UnsafeBufferPointer(start: bytes, count: Int(count)) }
      }
    }
    let context = Unmanaged.passUnretained(self).toOpaque()
    let parser = html.CreatePushParserCtxt(&handler, context, nil, 0, nil, XML_CHAR_ENCODING_UTF8)
    defer { html.FreeParserCtxt(parser) }
    // Without recovery, any end tag inside a script would end it.
    let options = [
      HTML_PARSE_RECOVER, HTML_PARSE_NOERROR, HTML_PARSE_NOWARNING, HTML_PARSE_NONET, HTML_PARSE_IGNORE_ENC,
    ]
    _ = html.CtxtUseOptions(parser, Int32(options.reduce(0) { $0 | $1.rawValue }))
    page.withUnsafeBytes {
      _ = html.ParseChunk(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), 1)
    }
  }

  /// - Parameter attributes: Alternating names and values, up to a null name.
  private func startElement(
    named name: UnsafePointer<xmlChar>?, attributes: UnsafeMutablePointer<UnsafePointer<xmlChar>?>?
  ) {
    guard name.map({ String(cString: $0) }) == "script", var attribute = attributes else { return }
    while let key = attribute[0] {
      let type = String(cString: key) == "type" ? attribute[1].map { String(cString: $0) } : nil
      if type?.trimmed.lowercased().hasPrefix("application/ld+json") == true {
        isInScript = true
        return scripts.append([])
      }
      attribute += 2
    }
  }
}
