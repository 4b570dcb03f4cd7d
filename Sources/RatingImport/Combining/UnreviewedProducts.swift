import RatingLayout
import TabularIO

/// Finds the products of each catalogue that no file has a public review of.
struct UnreviewedProducts {
  private let outputs: [TableLoader.Output]

  init(_ outputs: [TableLoader.Output]) { self.outputs = outputs }

  /// Returns one part for each catalogue that has such products.
  func makeParts() throws -> [(part: TablePart, catalogue: Catalogue)] {
    let candidates = outputs.filter(Self.canNameProducts)
    guard !candidates.isEmpty else { return [] }
    var knownKeys = Set(outputs.flatMap { output in (0..<output.part.count).compactMap(output.part.findProductKey) })
    knownKeys.formUnion(outputs.flatMap(Self.listUncertainKeys))
    var parts: [(part: TablePart, catalogue: Catalogue)] = []
    for output in candidates {
      guard let join = output.join else { continue }
      let schema = output.part.schema
      let filter = try RowFilter(Self.splitConditions(of: output).onProduct, schema: schema, query: output.part.query)
      let rows = RowStore(columns: schema.keptColumns)
      let record = Record()
      for (index, product) in join.catalogue.products.enumerated()
      where join.catalogue.isPublic(product) && knownKeys.insert(KeyNumbers.normalize(product.key)).inserted {
        join.fill(record, withProduct: index)
        if (try? filter.keeps(record)) == true { rows.append(record) }
      }
      guard rows.count > 0 else { continue }
      let part = TablePart(
        schema: schema, query: output.part.query, file: output.part.file, rows: rows, groups: nil, isUnreviewed: true)
      parts.append((part, join.catalogue))
    }
    return parts
  }

  /// Whether the entries are products whose key and name follow from the catalogue alone.
  private static func canNameProducts(_ output: TableLoader.Output) -> Bool {
    guard let join = output.join, output.part.query.scale != nil, let name = output.part.schema[.name] else {
      return false
    }
    return output.part.keyTemplate?.columnIndex == join.keyColumn.index && !name.hasRowNumber
      && name.columns.allSatisfy { isKnown($0, from: join) }
  }

  private static func isKnown(_ column: Column, from join: JoinedRecords) -> Bool {
    column.index == join.keyColumn.index || column.index >= join.ownColumnCount
  }

  /// The user's conditions that the catalogue can answer, and whether there are others.
  private static func splitConditions(of output: TableLoader.Output) -> (onProduct: [Condition], hasOthers: Bool) {
    let all = output.part.query.options.conditions
    let onProduct = all.filter { condition in
      guard let join = output.join, let column = try? output.part.schema.columns.requiredColumn(named: condition.column)
      else { return false }
      return isKnown(column, from: join)
    }
    return (onProduct, onProduct.count < all.count)
  }

  /// The keys of products that may have reviews although they have no entry, because a filter or an error left those out.
  private static func listUncertainKeys(of output: TableLoader.Output) -> [String] {
    guard let join = output.join, splitConditions(of: output).hasOthers || output.part.groups?.errors.count ?? 0 > 0
    else { return [] }
    return join.matchedProducts.map { KeyNumbers.normalize(join.catalogue.products[$0].key) }
  }
}
