import RatingLayout
import RatingOptions

/// The options of an image whose rating comes from a table, of which any may hold `{column}`.
///
/// An entry's cells are filled in, and the options are then applied like any others. So a placeholder always means
/// what its cell would mean if it were typed in its place.
package struct SubjectTemplate: Sendable {
  /// What to ask of the table. Its first templates are those of the options.
  package var query = TableQuery()
  /// The options that are the same for every entry.
  package private(set) var fixedSettings: [Setting] = []
  /// What the options are applied to.
  private var base: any Configurable
  private let assets: any AssetSource
  /// In their order, each with its place among the query's templates if it has a placeholder.
  private var settings: [(setting: Setting, template: Int?)] = []
  /// The options of the templates.
  package private(set) var templatedOptions: [OptionDescription] = []

  /// Checks all that does not depend on the table.
  ///
  /// - Parameters:
  ///   - kind: What is drawn.
  ///   - given: The kind's options and the table's.
  ///   - assets: Finds the files that they name.
  ///   - model: A configured subject of `kind`, to which the options are applied.
  package init(_ kind: Kind, settings given: [Setting], assets: any AssetSource, model: (any Configurable)? = nil)
    throws
  {
    base = model ?? kind.model.blank
    (self.assets, query.kind) = (assets, kind)
    // A model clamps its value by default, but a table's value that is out of range must fail its row.
    if model != nil { try base.apply([Setting("clamp", "false")], assets: assets) }
    let modelRating = (model as? any ShowsRating)?.shownRating
    for setting in try ImportOptions.table.apply(given, to: &query.options, assets: assets).flatMap(Self.items) {
      guard let (index, text) = try kind.options.resolve(setting) else {
        throw RatingsmithError.unknownOption(setting, known: kind.options.descriptions, for: "a \(kind)")
      }
      let option = kind.options.descriptions[index]
      if option.key == "value" {
        query.value = text
      } else if option.key == "count" {
        query.count = text
      } else if try locating(option: option.key, { try Template.columnNames(in: text) }).isEmpty {
        settings.append((Setting(option.key, try Template.literal(text)), nil))
      } else {
        settings.append((Setting(option.key, text), query.templates.count))
        query.templates.append(Setting(option.key, text))
        templatedOptions.append(option)
      }
    }
    try openParts()
    // Entries bring their own values, and the image shows no other.
    if query.templates.contains(where: { $0.key == "entry" }) {
      (query.value, query.count) = (query.value ?? "", query.count ?? "")
    }
    // Giving the count shows it, unless another option says otherwise.
    if query.count?.isEmpty == false, modelRating?.explicitShowsCount != false {
      settings.insert((Setting("show-count", "true"), nil), at: 0)
    }
    fixedSettings = settings.filter { $0.template == nil }.map(\.setting)
    let isGiven = { [fixedSettings] (key: String) in fixedSettings.contains { $0.key == key } }
    let subject = try fixedSubject()
    let showsCountByDefault = modelRating.map { $0.explicitShowsCount == nil && $0.showsReviewCount } ?? false
    try query.expect(
      subject.valueRange, isMaximumGiven: isGiven("max"),
      isCountOptional: (subject.showsKnownCount || showsCountByDefault) && !isGiven("show-count"),
      hasCountPlaceholder: subject.templateTexts.contains(where: Placeholder.usesCount))
    query.keepTitles()
  }

  /// Each aspect or entry of a list by itself, so that one whose cell is empty can be left out.
  private static func items(of setting: Setting) -> [Setting] {
    guard setting.has(key: "aspect") || setting.has(key: "entry") else { return [setting] }
    return OptionValue.namedItems(in: setting.value).map { Setting(setting.key, $0, place: setting.place) }
  }

  /// Adds an empty template for each part that no option gives, which the schema fills in.
  private mutating func openParts() throws {
    let parts: KeyValuePairs<String, Role> =
      switch query.kind {
      case .card: ["title": .title]
      case .review:
        ["text": .text, "title": .heading, "author": .author, "date": .date, "verified": .verified, "subtitle": .title]
      default: [:]
      }
    for (key, role) in parts {
      if let given = settings.last(where: { $0.setting.key == key }) {
        if role != .title { query.options.roles[role] = given.template == nil ? "" : given.setting.value }
        continue
      }
      query.parts[key] = role
      settings.append((Setting(key, ""), query.templates.count))
      query.templates.append(Setting(key, ""))
      templatedOptions += query.kind.options.descriptions.filter { $0.key == key }
    }
    guard query.kind == .review, let grouping = query.options.grouping, grouping != .never else { return }
    throw RatingsmithError(
      "a review is one row, and is not averaged", hint: "Leave the option out.",
      option: grouping == .total ? "total" : "group-by")
  }

  /// The subject of an entry whose cells are all empty, without its rating.
  package func fixedSubject() throws -> any Configurable {
    var subject = base
    try subject.apply(fixedSettings, assets: assets)
    return subject
  }

  /// The subject of an entry, without its rating. An empty cell leaves its option out.
  ///
  /// - Parameters:
  ///   - texts: The entry's text for each template.
  ///   - blank: What to start from, if not the kind's own.
  ///   - place: What an error calls the template with this index.
  package func subject(
    filledWith texts: [String], from blank: (any Configurable)? = nil, place: (Int) -> String? = { _ in nil }
  )
    throws -> any Configurable
  {
    var subject = blank ?? base
    let filled = settings.compactMap { setting, template -> Setting? in
      guard let template else { return setting }
      var setting = setting
      (setting.value, setting.place) = (texts[template], place(template))
      return setting.value.isEmpty ? nil : setting
    }
    // This comes first, so that a theme or an option can still ask for the full name.
    if query.templates.contains(where: { $0.key == "author" }) {
      try subject.apply([Setting("author-style", "short")], assets: assets)
    }
    try subject.apply(filled, assets: assets)
    return subject
  }
}
