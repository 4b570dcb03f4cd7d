import RatingLayout
import RatingOptions

/// Combines the entries of several parts. Those of one product become one entry, and single reviews stay as they are.
struct PartMerge: Sendable {
  /// An entry of a part.
  struct Member: Sendable {
    let part: Int
    let index: Int
  }

  /// By entry: the name of its input, if each input is an entry of a comparison.
  private(set) var entryNames: [String]?
  private(set) var notes: [Hint] = []
  /// By entry, in the order of the parts.
  private var members: [[Member]] = []
  /// Nil unless the entries are products from several files.
  private var sums: Sums?

  /// The sums of each entry, which are exact because each part's own sums are added.
  private struct Sums {
    var all: GroupTally
    /// Only the single reviews, which alone have levels.
    var reviews: GroupTally
    var aspects: [AspectTally]
  }

  /// - Parameters:
  ///   - parts: The loaded files.
  ///   - fileNames: By part.
  ///   - query: Gives the scale.
  ///   - entryNames: By part, if each input is an entry of a comparison.
  init(_ parts: [TablePart], fileNames: [String], query: TableQuery, entryNames: [String]?) throws {
    let sources = parts.filter { !$0.isUnreviewed }
    let drawsEachRow =
      query.kind == .review || query.options.grouping == .never && sources.contains { $0.keyTemplate == nil }
    guard let scale = query.scale, sources.count > 1 || entryNames != nil, !drawsEachRow else {
      members = parts.indices.flatMap { part in (0..<parts[part].count).map { [Member(part: part, index: $0)] } }
      return
    }
    try Self.checkCanMerge(parts, fileNames: fileNames, query: query)
    var entryIndices: [String: Int] = [:]
    for (number, part) in parts.enumerated() {
      for index in 0..<part.count {
        let member = Member(part: number, index: index)
        let key = entryNames?[number] ?? part.findProductKey(at: index)
        // A product that one file lists twice stays two entries, as it does in that file alone.
        if let known = key.flatMap({ entryIndices[$0] }), members[known].last?.part != number {
          members[known].append(member)
          continue
        }
        if let key, entryIndices[key] == nil { entryIndices[key] = members.count }
        members.append([member])
      }
    }
    self.entryNames = entryNames.map { names in members.map { names[$0[0].part] } }
    sums = try addUp(parts, scale: scale)
    guard entryNames == nil, query.options.grouping != .total else { return }
    let sharingParts = Set(members.lazy.filter { $0.count > 1 }.joined().map(\.part))
    notes = ["merged \(counted(sources.count, "file")) into \(counted(members.count, "rating"))"]
    notes += sources.indices.filter { !sharingParts.contains($0) }.map {
      "warning: \(fileNames[$0]) shares no product with another file (it is keyed by \(parts[$0].keyTemplate?.name ?? ""))"
    }
  }

  var count: Int { members.count }

  func listMembers(at index: Int) -> ArraySlice<Member> { members[index][...] }

  /// For each template, the first text that is not empty.
  static func selectFirstTexts(_ lists: [[String]]) -> [String] {
    lists.dropFirst().reduce(lists[0]) { zip($0, $1).map { $0.isEmpty ? $1 : $0 } }
  }

  /// The first member of the entry that cannot be read or weighted.
  func findFaultyMember(at index: Int, parts: [TablePart]) -> Member? {
    members[index].first { (try? makeEntry(of: $0, in: parts, isWeighted: members[index].count > 1)) == nil }
  }

  func makeEntry(at index: Int, parts: [TablePart]) throws -> RatingTable.Entry {
    let members = members[index]
    let entries = try members.map { try makeEntry(of: $0, in: parts, isWeighted: members.count > 1) }
    // An entry of a comparison keeps its own scale.
    guard let sums, members.count > 1 || entryNames == nil else { return entries[0] }
    var value = sums.all[index]
    let rated = zip(members, entries).filter { $1.value.score != nil }
    if rated.allSatisfy({ parts[$0.0.part].groups?.tally.hasLevels == true }) {
      value.distribution = sums.reviews[index].distribution
    } else if rated.count == 1 {
      value.distribution = rated[0].1.value.distribution
    }
    if members.count == 1 || rated.isEmpty { value.count = entries.compactMap(\.value.count).max() }
    if parts[0].schema.notation.value == nil, !sums.aspects.isEmpty { (value.score, value.distribution) = (nil, nil) }
    var texts = Self.selectFirstTexts(entries.map(\.texts))
    for aspect in sums.aspects { texts[aspect.templateIndex] = aspect.text(of: index) }
    return RatingTable.Entry(
      row: entries[0].row, value: value, texts: texts, title: entries.lazy.compactMap(\.title).first)
  }

  private func makeEntry(of member: Member, in parts: [TablePart], isWeighted: Bool) throws -> RatingTable.Entry {
    let entry = try parts[member.part].entry(at: member.index)
    guard let score = entry.value.score, let scale = sums?.all.scale else { return entry }
    _ = try GroupTally.Placement(score, on: scale)
    guard isWeighted, entry.value.count ?? entry.value.distribution?.reviewCount ?? 0 == 0 else { return entry }
    throw RatingsmithError(
      "another file rates this product too, and there is no count to weigh this value by",
      hint: "Name the column with \(option: "count").")
  }

  private func addUp(_ parts: [TablePart], scale: RatingScale) throws -> Sums {
    var sums = Sums(
      all: GroupTally(scale: scale, rows: .products, hasCounts: true),
      reviews: GroupTally(scale: scale, rows: .reviews, hasCounts: true), aspects: parts[0].groups?.aspects ?? [])
    var targets = parts.map { [Int](repeating: -1, count: $0.groups?.tally.count ?? 0) }
    for _ in members.indices {
      _ = sums.all.addGroup()
      _ = sums.reviews.addGroup()
    }
    for index in sums.aspects.indices { sums.aspects[index].tally = sums.all }
    for (target, members) in members.enumerated() {
      for member in members {
        let part = parts[member.part]
        if part.groups != nil, part.schema.rows != .copies {
          targets[member.part][part.storedIndex(member.index)] = target
        } else if let value = try? part.entry(at: member.index).value,
          let placement = try? value.score.map({ try GroupTally.Placement($0, on: scale) })
        {
          try sums.all.add(placement, weight: max(1, value.count ?? value.distribution?.reviewCount ?? 1), to: target)
        }
      }
    }
    for (part, targets) in zip(parts, targets) {
      guard let groups = part.groups else { continue }
      try sums.all.merge(groups.tally, into: targets)
      if groups.tally.hasLevels { try sums.reviews.merge(groups.tally, into: targets) }
      for index in sums.aspects.indices {
        try sums.aspects[index].tally.merge(groups.aspects[index].tally, into: targets)
      }
    }
    sums.all.discardOwnScale()
    return sums
  }

  private static func checkCanMerge(_ parts: [TablePart], fileNames: [String], query: TableQuery) throws {
    if let index = parts.firstIndex(where: { $0.keyTemplate == nil }) {
      throw RatingsmithError(
        "no column names the product, so its rows cannot be merged with those of another file",
        hint: "Name it with \(option: "group-by"), or average everything with \(option: "total").",
        place: fileNames[index])
    }
    let hasSingleRows = parts.contains { !$0.isUnreviewed && ($0.groups == nil || $0.schema.rows == .copies) }
    guard let template = query.perRowTemplate ?? query.templates.first(where: { $0.key == "aspect" && hasSingleRows })
    else { return }
    throw RatingsmithError(
      "the cells of \(template.value.quoted) cannot be merged across files", hint: "Draw each file separately.",
      option: template.key)
  }
}
