import CXML
import RatingLayout
import RatingSystem

/// Reads an icon's XML into elements, with libxml2. Entities that the file spells out are expanded, since drawing
/// programs use them, and those that name another file are never declared.
final class SVGReader {
  private typealias Text = UnsafePointer<xmlChar>?

  /// libxml2 must be set up once before several threads use it.
  private static let start = Result {
    try xml.require()
    xml.InitParser()
  }

  private var parser: xmlParserCtxtPtr?
  private var root: SVGElement?
  private var openElements: [SVGElement] = []
  /// Entities can make a document far larger than its file.
  private var expandedBytes = 0
  private var failure: RatingsmithError?

  static func root(of bytes: [UInt8]) throws -> SVGElement {
    try start.get()
    let reader = SVGReader()
    var handler = handler()
    guard let parser = xml.CreatePushParserCtxt(&handler, nil, nil, 0, nil) else {
      throw RatingsmithError("libxml2 is out of memory", kind: .system)
    }
    defer {
      xml.FreeDoc(parser.pointee.myDoc)
      xml.FreeParserCtxt(parser)
    }
    reader.parser = parser
    parser.pointee._private = Unmanaged.passUnretained(reader).toOpaque()
    _ = xml.CtxtUseOptions(parser, Int32(XML_PARSE_NONET.rawValue | XML_PARSE_NOENT.rawValue))
    bytes.withUnsafeBytes {
      _ = xml.ParseChunk(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), 1)
    }
    guard let root = reader.root, reader.failure == nil, parser.pointee.wellFormed == 1 else {
      throw reader.failure ?? invalid("no element was found", line: 1)
    }
    return root
  }

  private static func handler() -> xmlSAXHandler {
    var handler = xmlSAXHandler()
    handler.initialized = XML_SAX2_MAGIC
    // libxml2 keeps the entities in a document of its own, which otherwise stays empty.
    handler.startDocument = xml.SAX2StartDocument
    handler.internalSubset = xml.SAX2InternalSubset
    handler.getEntity = xml.SAX2GetEntity
    handler.entityDecl = { context, name, type, _, _, content in
      guard type == XML_INTERNAL_GENERAL_ENTITY.rawValue else { return }
      xml.SAX2EntityDecl(context, name, type, nil, nil, content)
    }
    handler.startElementNs = { context, name, prefix, _, namespaceCount, namespaces, count, _, attributes in
      SVGReader.from(context)?.open(
        name, prefix: prefix, namespaces: UnsafeBufferPointer(start: namespaces, count: Int(namespaceCount) * 2),
        attributes: UnsafeBufferPointer(start: attributes, count: Int(count) * 5))
      SVGReader.stopOnFailure(context)
    }
    handler.endElementNs = { context, _, _, _ in _ = SVGReader.from(context)?.openElements.popLast() }
    handler.characters = { context, bytes, count in
      SVGReader.from(context)?.add(text: UnsafeBufferPointer(start: bytes, count: Int(count)))
      SVGReader.stopOnFailure(context)
    }
    handler.cdataBlock = handler.characters
    handler.ignorableWhitespace = handler.characters
    handler.serror = { context, error in
      guard let reader = SVGReader.from(context), let error = error?.pointee, error.level == XML_ERR_FATAL else {
        return
      }
      let cause = error.message.flatMap { String(cString: $0).split(whereSeparator: \.isNewline).first?.trimmed }
      reader.failure = reader.failure ?? SVGReader.invalid(cause ?? "unknown error", line: Int(error.line))
    }
    return handler
  }

  /// - Parameters:
  ///   - namespaces: Two pointers each: prefix and address.
  ///   - attributes: Five pointers each: local name, prefix, namespace, and the value's start and end.
  private func open(
    _ name: Text, prefix: Text, namespaces: UnsafeBufferPointer<Text>, attributes: UnsafeBufferPointer<Text>
  ) {
    let string = { (text: Text) in text.map { String(cString: $0) } }
    var list = stride(from: 0, to: namespaces.count, by: 2).map { index in
      SVGElement.Attribute(
        name: string(namespaces[index]).map { "xmlns:\($0)" } ?? "xmlns", value: string(namespaces[index + 1]) ?? "")
    }
    for index in stride(from: 0, to: attributes.count, by: 5) {
      guard let name = string(attributes[index]), let start = attributes[index + 3], let end = attributes[index + 4]
      else { continue }
      let value = String(decoding: UnsafeBufferPointer(start: start, count: end - start), as: UTF8.self)
      list.append(
        SVGElement.Attribute(name: string(attributes[index + 1]).map { "\($0):\(name)" } ?? name, value: value))
    }
    let element = SVGElement(
      prefix: string(prefix), name: string(name) ?? "", attributes: list, line: Int(xml.SAX2GetLineNumber(parser)))
    spend(list.reduce(element.name.utf8.count + 3) { $0 + $1.name.utf8.count + $1.value.utf8.count })
    if openElements.count >= Limits.iconDepth { failure = failure ?? SVGComplexity.tooDeep(at: element) }
    guard failure == nil else { return }
    openElements.last?.children.append(.element(element))
    openElements.append(element)
    root = root ?? element
  }

  private func add(text: UnsafeBufferPointer<xmlChar>) {
    spend(text.count)
    if failure == nil { openElements.last?.children.append(.text(String(decoding: text, as: UTF8.self))) }
  }

  private func spend(_ byteCount: Int) {
    expandedBytes += byteCount
    guard expandedBytes > Limits.assetBytes, failure == nil else { return }
    failure = RatingsmithError("with its entities written out, it is larger than the limit of 5 MB")
  }

  private static func invalid(_ cause: String, line: Int) -> RatingsmithError {
    RatingsmithError(
      "the file is not valid SVG (\(cause))",
      hint: "A picture is a PNG, JPEG or WebP file, or well-formed XML with nothing before its <svg> element.",
      place: "line \(line)")
  }

  /// The context is the parser, or the one that it starts for the inside of an entity.
  private static func from(_ context: UnsafeMutableRawPointer?) -> SVGReader? {
    context?.assumingMemoryBound(to: xmlParserCtxt.self).pointee._private.map {
      Unmanaged<SVGReader>.fromOpaque($0).takeUnretainedValue()
    }
  }

  /// Stops the parser by putting it in the state that a syntax error would. `xmlStopParser` is unsafe here, since it
  /// frees the text that is still being read.
  private static func stopOnFailure(_ context: UnsafeMutableRawPointer?) {
    guard from(context)?.failure != nil, let parser = context?.assumingMemoryBound(to: xmlParserCtxt.self) else {
      return
    }
    (parser.pointee.wellFormed, parser.pointee.disableSAX) = (0, 1)
  }
}
