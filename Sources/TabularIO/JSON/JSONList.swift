/// A place in a JSON file that could hold the records, and the form that they have there.
struct JSONList {
  /// One step inward from a top-level value.
  enum Step: Equatable {
    case key(String)
    /// Every member of an object whose keys are names, not fields.
    case anyKey
    case anyElement
  }

  enum Form: Equatable {
    case objects
    /// Bare values, as in `[4, 3]`.
    case scalars
    /// Lists of cells. Without headers from beside them, the header is among them.
    case rows(headers: [String]?)
    /// One object with a list, or an object by index, for each column.
    case columns
  }

  /// Leads to each record, or for `columns` to the object that holds them all.
  let path: [Step]
  let form: Form
  /// How clearly the records have a rating of their own.
  let valueSign: TargetMatch
  let recordCount: Int
  /// Whether each record has an id or a name.
  var isNamed = false
  /// Whether each record has its rating directly, not within a further object.
  var hasFlatRatings = false
  var isReviews = false
  /// Whether it lies within a record that has a rating and is the likelier subject.
  var isInsideBetterRecord = false

  /// What `--sheet` calls it. A dot alone is the top level.
  var name: String {
    let keys = path.compactMap { if case .key(let key) = $0 { key } else { $0 == .anyKey ? "*" : nil } }
    let name = keys.reversed().drop { $0 == "*" }.reversed().joined(separator: ".")
    return name.isEmpty ? "." : name
  }

  /// The depth of the object that each list of reviews belongs to, if there are many such objects.
  var productDepth: Int? {
    guard isReviews, form == .objects, path.count >= 2, case .key = path[path.count - 2] else { return nil }
    return isInOneOfMany ? path.count - 2 : nil
  }

  var isInOneOfMany = false
  /// Whether the object around it has an id or a name, as a product has and a page of results has not.
  var isInNamedObject = false
  /// Set for a JSON-LD `@graph`.
  var graph: GraphNodes?
}
