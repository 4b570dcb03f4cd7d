/// Tells the rated things in a JSON-LD `@graph` from the nodes that describe the page, such as its `BreadcrumbList`.
struct GraphNodes {
  /// The keys under which a node has its rating, and the types of the nodes that have one.
  private let ratingKeys: Set<String>
  private let ratedTypes: Set<String>

  /// Nil if no node with a type has a rating.
  init?(_ nodes: [JSONOutline], ratingKeys keys: [String]) {
    // A graph may list single reviews as nodes beside the thing that they rate.
    let ratingKeys = keys.contains("aggregateRating") ? ["aggregateRating"] : Set(keys)
    let types = nodes.filter { $0.members.contains { ratingKeys.contains($0.key) } }.flatMap(\.members)
      .filter { $0.key == "@type" }.flatMap { [$0] + $0.members }.map(\.cell.text).filter { !$0.isEmpty }
    guard !types.isEmpty else { return nil }
    (self.ratingKeys, ratedTypes) = (ratingKeys, Set(types))
  }

  /// A node that has a rating always stays, since its type may first appear late in the file.
  func isOfOtherType(_ node: Row, headers: [String]) -> Bool {
    let fields = node.cells.map { (key: String(headers[$0.column].prefix { $0 != "." }), text: $0.cell.text) }
    return !fields.contains { ratingKeys.contains($0.key) || $0.key == "@type" && ratedTypes.contains($0.text) }
  }
}
