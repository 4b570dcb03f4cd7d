import RatingBase

/// Finds the records in JSON: the top level, a list somewhere inside it, or an object of records by key.
struct JSONListFinder {
  private typealias Path = [JSONList.Step]

  let finder: HeaderFinder

  private var classifier: any TableClassifier { finder.classifier }

  func records(in text: any JSONEventSource, named wanted: String?) throws -> OpenTable {
    let values = try JSONOutline.values(in: text)
    let all = try wanted.map { try lists(named: $0, in: values) } ?? lists(in: values, at: [])
    let choice = Choice(all.map { Candidate(subject: $0, name: $0.name, evidence: evidence(for: $0)) })
    // Where nothing holds ratings, the search for a column explains that better than a question would.
    let holdsRatings = all.contains { $0.valueSign > .absent }
    let wildcard = Self.makeWildcardSuggestion(for: choice.leaders.map(\.subject))
    guard let list = try holdsRatings ? choice.winner(noun: "list", preferred: wildcard) : choice.firstLeader else {
      throw RatingsmithError("there are no rows")
    }

    let others = Choice(choice.candidates.filter { $0.subject.valueSign > .absent }).remark(option: "sheet")
    let place = list.name == "." ? "the top level" : "the list \(list.name.quoted)"
    let notes: [Hint] = list.name == "." && others == "" ? [] : ["rows from \(place)\(others)"]
    let source: any RecordSource =
      switch list.form {
      case .objects, .scalars: JSONRecords(text, list: list)
      case .rows(let headers): try Grid(JSONRecords(text, list: list), finder: finder, givenHeaders: headers)
      case .columns: try JSONColumns(text, list: list)
      }
    let sheet = wanted ?? (notes.isEmpty ? nil : list.name)
    return OpenTable(
      source: source, notes: notes,
      options: ReadOptions(sheet: sheet, headerRow: (source as? Grid)?.headerRow))
  }

  /// If `lists` are members of one object, each key may name a group of the same table.
  private static func makeWildcardSuggestion(for lists: [JSONList]) -> [Suggestion] {
    let parents = Set(lists.map { $0.name.split(separator: ".").dropLast() })
    guard parents.count == 1, let parent = parents.first,
      lists.allSatisfy({ $0.path.last == .anyElement && $0.name != "." })
    else { return [] }
    return [Suggestion(["sheet": (parent + ["*"]).joined(separator: ".")], detail: "all the lists, each under its key")]
  }

  private func evidence(for list: JSONList) -> [Clue] {
    [
      Clue("holds ratings", list.valueSign > .absent),
      Clue("holds reviews", classifier.prefersChildRecords && list.isReviews),
      Clue("has a rating of its own", !list.isInsideBetterRecord),
      Clue("says that they are ratings", list.valueSign == .strong),
      Clue("is a list, or has a name", list.path.contains { $0 == .anyElement || $0 == .anyKey } || list.isNamed),
      Clue("is the longest", strength: list.valueSign == .absent ? list.recordCount : 0),
    ]
  }

  /// The places that could hold records, at or within `values`, which all lie at `path`.
  private func lists(in values: [JSONOutline], at path: Path, siblings: [JSONOutline] = []) -> [JSONList] {
    let (arrays, objects) = (values.filter { $0.kind == .list }, values.filter { $0.kind == .object })
    if arrays.count > objects.count { return lists(inArrays: arrays, at: path, siblings: siblings) }
    guard !objects.isEmpty else { return [] }
    if objects.count == 1, let sign = signAsColumns(objects[0]) {
      return [JSONList(path: path, form: .columns, valueSign: sign, recordCount: objects[0].memberCount, isNamed: true)]
    }
    if areKeyedRecords(objects) { return lists(in: objects.flatMap(\.members), at: path + [.anyKey]) }

    let fields = Self.fields(of: objects)
    let traits = flattened(fields).reduce(into: KeyTraits()) { $0.formUnion(classifier.classify(key: $1.name)) }
    var own = JSONList(
      path: path, form: .objects, valueSign: valueSign(of: fields), recordCount: objects.count,
      isNamed: objects.count > 1 || traits.contains(.identifier),
      hasFlatRatings: valueSign(of: fields.filter { $0.values[0].kind == .scalar }) > .absent,
      isReviews: traits.contains(.childField))
    if path.suffix(2) == [.key("@graph"), .anyElement] {
      own.graph = GraphNodes(objects, ratingKeys: fields.filter { valueSign(of: [$0]) > .absent }.map(\.key))
    }
    let isProduct = path.last == .anyKey || fields.contains { classifier.classify(key: $0.key).contains(.identifier) }
    let isOneOfMany = objects.count > 1 || path.last == .anyElement
    let inner = fields.flatMap { key, values in
      lists(in: values, at: path + [.key(key)], siblings: objects[0].members)
        // An object within a record is part of that record.
        .filter { $0.form != .objects || $0.path.dropFirst(path.count).contains { $0 == .anyElement || $0 == .anyKey } }
        .map { list in
          var list = list
          if list.path.count == path.count + 2 {
            list.isReviews = list.isReviews || classifier.classify(key: key).contains(.childList)
            list.isInOneOfMany = objects.count > 1
            list.isInNamedObject = isProduct
          }
          let isAside = list.path.dropFirst(path.count).contains {
            if case .key(let key) = $0 { classifier.classify(key: key).contains(.auxiliaryList) } else { false }
          }
          if own.valueSign > .absent, list.isReviews || isOneOfMany || isAside && own.valueSign >= list.valueSign {
            list.isInsideBetterRecord = true
          }
          return list
        }
    }
    return [own] + inner
  }

  private func lists(inArrays arrays: [JSONOutline], at path: Path, siblings: [JSONOutline]) -> [JSONList] {
    let elements = arrays.flatMap(\.members).filter { !$0.isNull }
    let (path, count) = (path + [.anyElement], arrays.reduce(0) { $0 + $1.memberCount })
    if elements.allSatisfy({ $0.kind == .scalar }) {
      return path.count > 1 ? [] : [JSONList(path: path, form: .scalars, valueSign: .absent, recordCount: count)]
    }
    guard elements.allSatisfy({ $0.kind == .list && $0.members.first?.kind != .object }) else {
      return lists(in: elements, at: path)
    }
    // pandas writes the header beside the rows.
    let headers = siblings.first { $0.key == "columns" && $0.kind == .list && $0.holdsOnlyScalars }?.members.map(\.cell)
    let rows = (headers.map { [$0] } ?? []) + elements.map { $0.members.map(\.cell) }
    let hasRatings = finder.likelyHeader(in: rows.map { Row(cells: $0.enumerated().map { ($0, $1) }) }) != nil
    let form = JSONList.Form.rows(headers: headers?.map(\.text))
    return [JSONList(path: path, form: form, valueSign: hasRatings ? .strong : .absent, recordCount: count)]
  }

  /// The list that `--sheet` names by its whole path, or else by its last keys.
  private func lists(named wanted: String, in values: [JSONOutline]) throws -> [JSONList] {
    let all = lists(in: values, at: [])
    let known = all.filter { $0.name.foldedKey == wanted.foldedKey }
    if !known.isEmpty { return known }

    var (path, values, parents): (Path, [JSONOutline], [JSONOutline]) = ([], values, [])
    for key in wanted.split(separator: ".") {
      while values.first?.kind == .list { (path, values) = (path + [.anyElement], values.flatMap(\.members)) }
      parents = values
      values = values.flatMap(\.members).filter { key == "*" || $0.key.foldedKey == key.foldedKey }
      path.append(key == "*" ? .anyKey : .key(values.first?.key ?? ""))
    }
    if var list = lists(in: values, at: path, siblings: parents.first?.members ?? []).first {
      list.isInOneOfMany = parents.count > 1
      return [list]
    }
    let partial = all.filter { $0.name.foldedKey.hasSuffix("." + wanted.foldedKey) }
    guard partial.isEmpty else { return partial }
    throw RatingsmithError(
      "there is no list \(wanted.quoted)", hint: "It has \(all.prefix(10).map(\.name.quoted).listed(with: "and")).",
      option: "sheet")
  }

  /// Whether the objects' keys are names, as in `{"kettle": {"rating": 4}, "pan": {"rating": 2}}`, at any depth.
  private func areKeyedRecords(_ objects: [JSONOutline]) -> Bool {
    let members = objects.flatMap(\.members).filter { !$0.isNull }
    // Fields come again in every object, and names do not.
    guard members.count > 1, members.allSatisfy({ $0.kind == .object }),
      Set(members.map(\.key)).count * 2 > members.count,
      !members.contains(where: { classifier.classify(key: $0.key).contains(.target) })
    else { return false }
    let ratedCount = members.count { member in
      let reviews = member.members.filter { $0.kind == .list && classifier.classify(key: $0.key).contains(.childList) }
        .flatMap(
          \.members)
      return [[member], reviews].contains { valueSign(of: Self.fields(of: $0), throughKeyedRecords: true) > .absent }
    }
    let areAlike = members.allSatisfy { $0.members.first?.key == members[0].members.first?.key }
    return ratedCount > 1 || ratedCount == 1 && areAlike
  }

  /// Nil unless each member is a whole column, as pandas and R write them.
  private func signAsColumns(_ object: JSONOutline) -> TargetMatch? {
    guard let first = object.members.first, first.kind == .list || object.members.count > 1,
      object.members.allSatisfy({
        $0.holdsOnlyScalars && $0.memberCount == first.memberCount
          && Set($0.members.map(\.key)) == Set(first.members.map(\.key))
      })
    else { return nil }
    let sign = object.members.map { column in classifier.match(header: column.key) { column.members.map(\.cell) } }
      .max()
    return sign == .absent ? nil : sign
  }

  private typealias Field = (key: String, values: [JSONOutline])

  /// Each key that the objects have, with its values that are not null, if it has any.
  private static func fields(of objects: [JSONOutline]) -> [Field] {
    var (fields, places): ([Field], [String: Int]) = ([], [:])
    for member in objects.flatMap(\.members) {
      if places[member.key] == nil {
        places[member.key] = fields.count
        fields.append((member.key, []))
      }
      fields[places[member.key] ?? 0].values.append(member)
    }
    return fields.map { key, values in (key, values.allSatisfy(\.isNull) ? values : values.filter { !$0.isNull }) }
  }

  private func valueSign(of fields: [Field], throughKeyedRecords: Bool = false) -> TargetMatch {
    flattened(fields, throughKeyedRecords: throughKeyedRecords).map { column in
      classifier.match(header: column.name) { column.cells }
    }
    .max() ?? .absent
  }

  /// The columns that the fields would make, without those of lists.
  private func flattened(_ fields: [Field], prefix: String = "", throughKeyedRecords: Bool = false)
    -> [(name: String, cells: [Cell])]
  {
    fields.flatMap { key, values in
      let scalars = values.map { $0.kind == .list && $0.memberCount == 1 ? $0.members.first ?? $0 : $0 }
        .filter { $0.kind == .scalar }
      let objects = values.filter { $0.kind == .object }
      let isPart =
        throughKeyedRecords || !areKeyedRecords(objects) && (objects.count != 1 || signAsColumns(objects[0]) == nil)
      let inner =
        isPart
        ? flattened(Self.fields(of: objects), prefix: "\(prefix)\(key).", throughKeyedRecords: throughKeyedRecords) : []
      return (scalars.isEmpty ? [] : [(prefix + key, scalars.map(\.cell))]) + inner
    }
  }
}
