import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

extension Invocation {
  func drawImage(_ kind: Kind) throws {
    var settings = settings
    let assets = DiskAssets(fetcher: try ImageFetcher(taking: &settings))
    let destination = try Destination(taking: &settings)
    let embedding = try EmbedOptions(taking: &settings, assets: assets)
    let output = try Output(taking: &settings, assets: assets)
    let origin = try RatingOrigin(taking: &settings)
    try embedding.schema?.check(kind)
    // A kind that draws no title still takes one, as the name in its JSON-LD.
    let undrawn = settings.last { embedding.schema != nil && $0.has(key: "title") && !kind.options.contains($0) }
    if undrawn != nil { settings.removeAll { $0.has(key: "title") } }
    if let value = try operand() {
      guard origin == nil else {
        throw RatingsmithError(
          "expected either this option or a value, got both (\(value.quoted))", hint: "Leave one out.", option: "from")
      }
      if command == .standard, let name = Command.allCases.map(\.description).closest(to: value),
        !WrittenScore.isUnrated(value)
      {
        throw RatingsmithError(
          "\(value.quoted) is not a command or a rating", hint: "Did you mean ratingsmith \(name)?")
      }
      if ["csv", "tsv", "json", "jsonl", "xlsx"].contains(value.fileExtension) {
        throw RatingsmithError(
          "\(value.quoted) is a table, not a value", hint: "Draw its rows with ratingsmith batch, or one with --from.")
      }
      settings.append(Setting("value", value))
    }
    if origin == nil, let index = settings.lastIndex(where: { $0.has(key: "value") }), settings[index].value == "-" {
      settings[index].value = try Self.pipedValue()
    }
    let subject =
      try origin?.subject(kind, settings: settings, assets: assets) ?? kind.subject(settings, assets: assets)
    let path = destination.path == "-" ? nil : destination.path
    var (chosen, scale) = try output.single()
    // Unless --format was given, the file's extension takes precedence over a format that the theme sets.
    if !self.settings.contains(where: { $0.has(key: "format") }) {
      chosen = path.flatMap(Format.init(path:)) ?? chosen
    }
    let format = try Self.format(chosen, path: path)
    let isRated = (subject as? any ShowsRating)?.shownRating.isRated == true
    let hasValue =
      isRated || origin != nil
      || settings.contains { (["value"] + kind.model.manual.valueSources).contains(where: $0.has(key:)) }
    guard hasValue || !kind.model.manual.needsValue || format.traits.needsControl else {
      throw RatingsmithError("expected a value to draw", hint: "Give one, as in: \(command.examples[0])")
    }
    if let embed = embedding.kind {
      try Self.check(embed, format: format, path: path)
      if output.scales.isEmpty { scale = embed.defaultScale }
    }
    let link = try WebAddress(embedding.link, as: .link)
    let baseURL = try WebAddress(embedding.baseURL, as: .baseURL)

    let worker = Worker()
    var layout = try worker.layouter.layout(subject, withControl: format.traits.needsControl)
    // Where the markup chooses between two files, neither may change its colours by itself.
    let hasTwoLooks = layout.scene.appearance == .auto && embedding.kind != nil && embedding.kind != .email
    if hasTwoLooks { layout.scene.appearance = .light }
    let bytes = try worker.bytes(of: layout, as: format, scale: scale)
    let title = try layout.fill(undrawn?.value ?? (subject as? Card)?.title ?? (subject as? Summary)?.title)
    let itemName = (subject as? Review).map { (key: "subtitle", text: $0.subtitle) } ?? (key: "title", text: title)
    let schema = try embedding.schema.flatMap { try Self.schema($0, of: layout, itemName: itemName, path: path) }
    IdleFlags(self, kind: kind, formats: [format], isRated: isRated).report()
    subject.reportColorClashes()
    for omission in Omission.allCases where layout.omissions.contains(omission) {
      Console.tell("ratingsmith: " + omission.note(about: "the image"))
    }
    guard let path else {
      guard !format.traits.isBinary || !StandardStream.output.isTerminal else {
        throw RatingsmithError(
          "\(format.rawValue.uppercased()) is binary, and this is a terminal", hint: "Add -o FILE, or pipe it.")
      }
      return try Console.output(bytes)
    }
    var files = [(path: path, bytes: bytes)]
    var embed = Embed(
      path: path, size: layout.scene.size, alt: layout.scene.accessibleText,
      isScaled: format.traits.hasScale && layout.scene.getPixelScale(for: scale) != 1)
    var markup: String?
    if let embedKind = embedding.kind, let link, link.hasValuePlaceholder {
      guard let rating = subject as? Rating, embedKind != .markdown else {
        throw RatingsmithError("{value} needs a rating, embedded as html or email", option: "link")
      }
      let links = try ItemLinks(layout.scene, items: rating.linkableItems(using: worker.layouter), path: path)
      for strip in links.strips {
        layout.scene = strip.scene
        files.append((strip.path, try worker.bytes(of: layout, as: format, scale: scale)))
      }
      markup = links.markup(embedKind, link: link, baseURL: baseURL)
    } else if hasTwoLooks {
      layout.scene.appearance = .dark
      let darkBytes = try worker.bytes(of: layout, as: format, scale: scale)
      if darkBytes != bytes { files.append((Files.path(path, withSuffix: "-dark"), darkBytes)) }
      embed.darkPath = files.dropFirst().first?.path
    }
    let inputs = InputGuard(reading: assets.pathsRead.union(origin?.paths ?? []))
    for file in files { try inputs.check(replacing: file.path) }
    for file in files { try Files.write(file.bytes, to: file.path) }
    (embed.link, embed.baseURL) = (link, baseURL)
    for line in [markup ?? embedding.kind.map(embed.markup), schema].compactMap({ $0 }) {
      try Console.output(line: line)
    }
  }

  /// The JSON-LD of one image. Where it has no rating or no count there is none, and the user is told.
  ///
  /// `itemName` is the name of what is rated, with the key of the option that gives it.
  private static func schema(
    _ type: SchemaType, of layout: Layout, itemName: (key: String, text: String?), path: String?
  ) throws -> String? {
    guard path != nil else {
      throw RatingsmithError(
        "requires --output, because the JSON-LD is written to standard output", hint: "Add -o FILE.", option: "schema")
    }
    guard let itemName = itemName.text.visibleText else {
      throw RatingsmithError(
        "requires the name of the rated item", hint: "Add \(option: itemName.key).", option: "schema")
    }
    let json = type.json(of: try layout.printedRating(), count: nil, title: itemName, includesAuthor: true)
    if json == nil { Console.tell("ratingsmith: there is no JSON-LD without a rating and, for an average, a count") }
    return json
  }

  /// Empty input is refused, since it usually means that the command before this one in the pipe failed.
  private static func pipedValue() throws -> String {
    let (text, name) = (try StandardInput.text(byteLimit: 1_000).trimmed, InputFile.name(of: "-"))
    guard !text.isEmpty else {
      throw RatingsmithError(
        "expected a value, got no text", hint: "Pipe a value in, as in: echo 4 | ratingsmith -", place: name)
    }
    guard !text.contains(where: \.isNewline) else {
      throw RatingsmithError(
        "expected 1 line with a value, got several", hint: "Draw the rows of a table with ratingsmith batch -.",
        place: name)
    }
    return text
  }

  private static func format(_ chosen: Format?, path: String?) throws -> Format {
    guard let path else { return chosen ?? .svg }
    guard !path.isEmpty else { throw RatingsmithError("the name is empty", option: "output") }
    let named = Format(path: path)
    guard let format = chosen ?? named ?? (path.fileExtension.isEmpty ? .svg : nil) else {
      throw RatingsmithError(
        "the extension of \(path.quoted) names no format", hint: "Use \(Format.extensionList()), or add --format.",
        option: "output")
    }
    guard named == nil || named?.fileExtension == format.fileExtension else {
      throw RatingsmithError(
        "\(path.quoted) would hold \(format.rawValue)", hint: "Make the extension and --format agree.", option: "output"
      )
    }
    return format
  }

  private static func check(_ embed: Embed.Kind, format: Format, path: String?) throws {
    guard path != nil else {
      throw RatingsmithError(
        "requires --output, because the markup refers to the file", hint: "Add -o FILE.", option: "embed")
    }
    guard format.traits.reach >= embed.reach else {
      throw RatingsmithError(
        embed == .email ? "mail clients do not show \(format.rawValue)" : "only an image can be embedded",
        hint: "Write a \(Format.extensionList { $0.reach >= embed.reach }) file.", option: "embed")
    }
  }
}
