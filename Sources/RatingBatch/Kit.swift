import RatingLayout
import RatingOptions
import RatingSystem
import Ratingsmith

/// Draws every value of a scale, as assets that are ready for a website, an Xcode project or an Android app.
///
/// ```swift
/// try Kit(to: "assets", model: Rating(nil, style: .tiles), options: Kit.Options(platform: .xcode)).write()
/// ```
public struct Kit: Sendable {
  /// What a kit's assets are for.
  public enum Platform: String, CaseIterable, Sendable {
    /// SVG and PNG files, with sprites and a style sheet.
    case web
    /// An asset catalogue.
    case xcode
    /// Drawable resources.
    case android
  }

  let destination: String
  private var platform = Platform.web
  private var kind = Kind.rating
  private var isVector = false
  private var overwrites = false
  private var step = 0.5
  /// What every file and class name starts with.
  private(set) var prefix = "rating"
  private var settings: [Setting] = []
  private let assets = DiskAssets()
  /// What `settings` are applied to.
  private let model: (any Configurable)?

  /// The kinds that a kit can hold, which are those that show a rating.
  private static let kinds = Kind.allCases.filter { $0.model is any ShowsRating.Type }

  package static let options = OptionTable<Kit>([
    "Kit": [
      .choice("for", Platform.self, "The platform to make assets for (web).") { $0.platform = $1 },
      .flag("vector", "For Xcode or Android, write vectors instead of PNGs.") { $0.isVector = $1 },
      .number("step", "The distance between values (0.5).") { $0.step = $1 },
      .parsed(
        "kind", .choice(kinds.map(\.rawValue)), "What to draw (rating).",
        parse: { try OptionValue.choice($0) as Kind }
      ) { $0.kind = $1 },
      .text("name", "WORD", "What file and class names start with (rating).") { $0.prefix = $1 },
      .flag("overwrite", "Replace a sprite.svg, sprite.css or sprite.png that this kit did not write.") {
        $0.overwrites = $1
      },
    ]
  ])

  /// Checks the options.
  ///
  /// - Parameters:
  ///   - destination: A folder, or a `.zip` or `.tar` file.
  ///   - options: The options of `ratingsmith kit`, without their dashes.
  public init(to destination: String, options: KeyValuePairs<String, String> = [:]) throws {
    try self.init(to: destination, settings: options.map { Setting($0, $1) })
  }

  package init(to destination: String, settings: [Setting], model: (any Configurable)? = nil) throws {
    self.destination = destination
    self.model = model
    for key in ["kind", "for"] { try settings.checkForConflictingValues(of: key) }
    let rest = try Self.options.apply(settings, to: &self, assets: assets)
    self.settings = rest
    try Limits.check(step, in: 0.000_001...1e9, option: "step")
    guard !isVector || platform != .web else {
      throw RatingsmithError(
        "a web kit always has SVG beside its PNGs", hint: "Add \(option: "for") xcode or \(option: "for") android.",
        option: "vector")
    }
    guard prefix.utf8.first?.isLowercaseLetter == true, prefix.utf8.count <= 60,
      prefix.utf8.allSatisfy({ $0.isLowercaseLetter || $0.isDigit || "-_".utf8.contains($0) })
    else {
      throw RatingsmithError(
        "\(prefix.quoted) cannot start a class or resource name",
        hint: "Use up to 60 lower-case letters, digits, - and _.", option: "name")
    }
    if let (option, _) = try rest.lazy.compactMap(Output.options.resolve).first {
      throw RatingsmithError(
        "a kit has the formats and scales that its platform needs", hint: "Choose that with \(option: "for").",
        option: option.key)
    }
    for setting in rest where !kind.options.contains(setting) || setting.has(key: "value") {
      throw RatingsmithError.unknownOption(
        setting, known: Self.options.descriptions + kind.options.descriptions, for: "a kit")
    }
  }

  /// Writes the kit, and returns the number of its files. Each is whole or absent, and unchanged ones are not touched.
  @discardableResult
  public func write() throws -> Int {
    var configured = model ?? kind.model.blank
    try configured.apply(settings, assets: assets)
    guard var subject = configured as? any ShowsRating else {
      throw RatingsmithError("a kit holds \(Self.kinds.map { "\($0)s" }.listed())", option: "kind")
    }
    guard subject.presentation.dpi == nil else {
      throw RatingsmithError("a kit has the scales that its platform needs", hint: "Leave it out.", option: "dpi")
    }
    let catalogFolder = destination.fileExtension == "xcassets" ? "" : "\(prefix.capitalized).xcassets/"
    let platformFiles: any KitPlatformFiles =
      switch platform {
      case .web: WebKit(prefix: prefix)
      case .xcode: XcodeKit(folder: catalogFolder, isVector: isVector)
      case .android: AndroidKit(hasNightVariants: subject.presentation.appearance == .auto, isVector: isVector)
      }
    // An asset catalogue always holds both appearances.
    if platform == .xcode { subject.presentation.appearance = .auto }

    // Everything is laid out first, so that nothing is written unless all of it can be.
    let worker = Worker()
    let values = try values(of: subject.shownRating)
    let layout = { (value: FixedPoint) in
      // The kit's own step has already chosen the values. A tiny step here stops the style from rounding them again.
      subject.changeRating { ($0.score, $0.step) = (Score(value: value.double), 0.000_001) }
      return try worker.layouter.layout(subject)
    }
    if subject.presentation.takesWidestWidth {
      let widest = try values.map { try layout($0).scene.size.width }.max()
      subject.presentation.width = widest?.rounded(.up)
    }
    let frames = try values.map { value in
      let frame = KitFrame(value: value, prefix: prefix, layout: try layout(value))
      try platformFiles.images(of: frame).forEach(frame.check)
      return frame
    }

    var indexFiles: [KitFile] = []
    try platformFiles.writeIndex(of: frames, worker: worker) { indexFiles.append($0) }
    if !isArchive(destination) { indexFiles = try excludeForeignFiles(from: indexFiles) }
    let names = frames.flatMap(platformFiles.images).map(\.path) + indexFiles.map(\.path)
    try InputGuard(reading: assets.pathsRead).check(writing: names, to: destination)

    let sink = try openSink(destination)
    var remaining = frames[...]
    let add = { (file: KitFile) in try sink.write(file.bytes, named: file.path) }
    try Pipeline<KitFrame, [KitFile]>.run(
      jobs: min(SystemThread.processorCount, frames.count), next: { remaining.popFirst() },
      makeWorker: {
        let worker = Worker()
        return { frame in try platformFiles.images(of: frame).map { try frame.file(of: $0, worker: worker) } }
      },
      take: { try $0.forEach(add) })
    try indexFiles.forEach(add)
    try sink.finish()
    return names.count
  }

  /// Returns the `files` to write. A name that lacks `prefix` may be that of a file of the user's site or app.
  private func excludeForeignFiles(from files: [KitFile]) throws -> [KitFile] {
    let isDifferent = { (file: KitFile) in
      Files.exists("\(destination)/\(file.path)")
        && !Files.isFile("\(destination)/\(file.path)", containing: file.bytes)
    }
    // A catalogue's own Contents.json has no member that the kit needs.
    guard platform == .web else { return files.filter { $0.path.contains(".imageset/") || !isDifferent($0) } }
    let styleSheet = (try? Files.read("\(destination)/sprite.css", limit: (16_000_000, "16 MB"))) ?? []
    let hasOwnSprites = [".\(prefix)-", "{background-image:url(sprite.png);"].allSatisfy {
      styleSheet.contains($0.utf8)
    }
    guard !overwrites, !hasOwnSprites,
      let foreign = files.first(where: { $0.path.hasPrefix("sprite") && isDifferent($0) })
    else { return files }
    throw RatingsmithError(
      "\(destination)/\(foreign.path) would be replaced, but no kit named \(prefix.quoted) wrote it",
      hint: "Choose another directory, or add \(option: "overwrite") to replace it.", option: "output",
      code: .outputConflict)
  }

  private func values(of rating: Rating) throws -> [FixedPoint] {
    let lowest = FixedPoint(try RatingScale(of: rating).lowestValue)
    return try Limits.steps(
      from: FixedPoint(rating.minimum), to: FixedPoint(rating.maximum), by: FixedPoint(step), of: "kit"
    ).filter { $0 >= lowest }
  }
}
