import RatingLayout
import RatingOptions
import TabularIO

/// What a caller needs from a table: the user's options, and what will be drawn. Loading a table does not change it.
package struct TableQuery: Sendable {
  var options = ImportOptions()
  var kind = Kind.rating
  /// Further templates to fill for each entry, each under the key of its option.
  package var templates: [Setting] = []
  /// By the key of its option, the role that fills a template which the user left open.
  var parts: [String: Role] = [:]
  /// What the values will be drawn on. Nil for a stepper's quantities, which have no count and are never grouped.
  package private(set) var scale: RatingScale?
  /// The largest magnitude that a value may have, which tells whether 1,500 could be a whole number.
  private(set) var largestValue = 5.0
  private(set) var isMaximumGiven = false
  /// Whether a template changes the scale from row to row.
  private(set) var doesScaleVary = false
  /// Whether counts are drawn, so that a missing or doubtful one is an error.
  package private(set) var needsCount = false
  /// Whether a count is drawn if the table has one.
  package private(set) var drawsCount = false
  /// Whether distributions are drawn, so that a row's must be read from its columns.
  package private(set) var wantsDistribution = false
  /// Whether to read a row's distribution only if that raises no doubt, for a rating that any kind may later show.
  package var keepsDistribution = false

  /// The threads that read each file.
  package var chunking = Chunking()

  /// Whether the file is read together with others.
  var isOneOfSeveral = false

  package init() {}

  /// The location of the catalogue, if the options name one.
  package var cataloguePath: String? { options.join }

  /// The options that give each entry rows of its own, from which a value follows.
  static let rowOptions = ["aspect", "distribution", "entry"]

  /// The templates of the value, the count and the levels. An empty one says that there is no such column.
  package var value: String? {
    get { options.roles[.value] }
    set { options.roles[.value] = newValue }
  }
  package var count: String? {
    get { options.roles[.count] }
    set { options.roles[.count] = newValue }
  }
  package var levels: String? {
    get { options.levels }
    set { options.levels = newValue }
  }

  /// Whether the table's products are the entries of one comparison, and so are named for people and not for files.
  package var listsProducts: Bool { kind == .comparison && !templates.contains { $0.key == "entry" } }
  var hasRowOptions: Bool { templates.contains { Self.rowOptions.contains($0.key) } }
  /// The first template that cannot be filled for a group of rows.
  var perRowTemplate: Setting? {
    templates.first { ["distribution", "entry", "min", "max", "items"].contains($0.key) }
  }
  var needsOwnRow: Bool { perRowTemplate != nil }

  /// Whether `header` could name a stepper's quantity.
  func isQuantity(_ header: Header) -> Bool {
    scale == nil && header.words.count == 1
      && ["value", "quantity", "qty", "amount", "count"].contains(header.words[0])
  }

  /// Takes `value`, `count` and the options of a table from among `settings`, and returns the others.
  package mutating func take(from settings: [Setting]) throws -> [Setting] {
    let rest = try ImportOptions.table.apply(settings, to: &options, assets: NoAssets())
    for setting in rest where setting.has(key: "value") { value = setting.value }
    for setting in rest where setting.has(key: "count") { count = setting.value }
    return rest.filter { !$0.has(key: "value") && !$0.has(key: "count") }
  }

  /// Returns the query for one input, whose `settings` say how its files are read. This query's roles and grouping win.
  func adapt(toInput settings: [Setting]) throws -> TableQuery {
    guard !settings.isEmpty else { return self }
    var query = self
    let others = try query.take(from: settings)
    for setting in others {
      guard let role = Self.inputRoles[setting.key] else { continue }
      // A bare value on another scale than the drawn one is converted.
      if setting.key == "max" { query.isMaximumGiven = true }
      if setting.key == "max", Double(setting.value) == scale.map({ Double($0.maximum) }) { continue }
      query.options.roles[role] = setting.value
    }
    let drawsOtherEntries = kind == .review || options.grouping != nil
    if drawsOtherEntries {
      if case .by(let key) = query.options.grouping, options.grouping != .by(key) { query.options.product = key }
      query.options.grouping = options.grouping
    }
    if drawsOtherEntries || listsProducts { query.options.roles[.name] = nil }
    query.options.roles.merge(options.roles) { $1 }
    return query
  }

  /// The keys that an input of a project takes beside `value`, `count` and the table's options.
  package static let inputRoleKeys: [String] = inputRoles.keys.sorted()
  private static let inputRoles: [String: Role] = [
    "max": .scale, "text": .text, "title": .heading, "author": .author, "date": .date, "verified": .verified,
  ]

  /// Whether both queries filter, group and sum the rows alike, given the same schema.
  func readsRowsLike(_ other: TableQuery) -> Bool {
    var options = options
    options.requirements = other.options.requirements
    options.orderings = other.options.orderings
    options.limit = other.options.limit
    options.limitPerProduct = other.options.limitPerProduct
    return options == other.options && scale == other.scale && isMaximumGiven == other.isMaximumGiven
      && !doesScaleVary && !other.doesScaleVary && !hasRowOptions && !other.hasRowOptions
      && (kind == .review) == (other.kind == .review)
  }

  /// Asks for each entry's `title`.
  package mutating func keepTitles() {
    guard scale != nil else { return }
    templates.append(Setting(Role.title.option, ""))
    parts[Role.title.option] = .title
  }

  /// Asks for each entry's cells in these columns, as they would be drawn, and for its title.
  package mutating func keepTexts(ofColumns columns: [String]) {
    templates = columns.map { Setting("columns", "{\($0)}") }
    keepTitles()
  }

  /// Says that the table is one record of one product, as a store's reply is.
  package mutating func expectOneProduct() {
    options.file.sheet = "."
    options.grouping = .never
    options.rows = .products
    options.roles[.name] = "{row}"
  }

  /// Says that the values are on this rating's scale, whatever kind of image will show them, and returns that scale.
  package mutating func expectRatings(like given: Rating, isMaximumGiven: Bool) throws -> RatingScale {
    var rating = given
    // A count that has been named must be readable.
    rating.showsReviewCount = count?.isEmpty == false
    keepsDistribution = true
    try expect(.rating(rating), isMaximumGiven: isMaximumGiven)
    return try RatingScale(of: rating)
  }

  /// Says what the values will be drawn as. Set `count` and `templates` first.
  ///
  /// - Parameters:
  ///   - range: That of the subject which every entry starts from.
  ///   - isMaximumGiven: Whether the user has named the scale, even as the usual one.
  ///   - isCountOptional: Whether a count is shown unasked, as in a summary, so that the table need not have one.
  ///   - hasCountPlaceholder: Whether a text of the subject has `{=count}` or `{=reviews}`.
  package mutating func expect(
    _ range: ValueRange, isMaximumGiven: Bool, isCountOptional: Bool = false, hasCountPlaceholder: Bool = false
  ) throws {
    let varies = { [templates] (key: String) in templates.contains { $0.has(key: key.foldedKey) } }
    doesScaleVary = ["min", "max", "theme", "clamp"].contains(where: varies)
    switch range {
    case .quantity(let largest):
      largestValue = varies("max") ? .infinity : largest
    case .rating(let rating), .ratingWithRows(let rating):
      let bounds = varies("min") || varies("max") ? Rating(nil) : rating
      scale = try RatingScale(of: bounds)
      largestValue = Double(max(abs(bounds.minimum), abs(bounds.maximum)))
      self.isMaximumGiven = isMaximumGiven || varies("max") || rating.maximum != 5
      if case .ratingWithRows = range { wantsDistribution = true }
      needsCount = rating.showsReviewCount && !isCountOptional || varies("show-count")
      drawsCount =
        needsCount || wantsDistribution || isCountOptional || hasCountPlaceholder
        || templates.contains { Placeholder.usesCount($0.value) }
    }
  }

  /// The columns that options name, which help to tell the header from titles above it.
  func namedColumns() throws -> [String] {
    var named = [Role.value, .count, .name].map { Setting($0.option, options.roles[$0] ?? "") } + templates
    named.append(Setting("product", options.product ?? ""))
    if case .by(let key) = options.grouping { named.append(Setting("group-by", key)) }
    return try named.flatMap { setting in
      try locating(option: setting.key) { try Template.columnNames(in: setting.value) }
    } + options.conditions.map(\.column)
  }
}
