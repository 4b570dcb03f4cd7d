import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// The open inputs of one build, and the products in them before any output's selection.
final class ProjectInputs {
  /// The options of an output that say what its products and their ratings are.
  private static let ratingKeys = ["value", "count", "min", "max", "items", "clamp", "theme"]
  /// The options that choose among the products, draw something else than a product, or are of files.
  private static let outputOnlyKeys =
    ImportOptions.selectionKeys.map(\.foldedKey) + [
      "total", "nogroupby", "kind", "showcount", "schema", "embed", "link",
    ]

  private let project: ResolvedProject
  private let inputs: [String: OpenInput]
  private var tableSets: [[String]: TableSet] = [:]
  private var productRows: [[String]: (batch: Batch, rows: RowPlan)?] = [:]
  let secrets: URLSecrets
  /// The number of threads for a read that belongs to no one output.
  let jobCount: Int

  /// Opens the inputs of `outputs`.
  init(of outputs: [ResolvedProject.Output], in project: ResolvedProject, jobCount: Int?) {
    self.project = project
    self.jobCount = jobCount ?? outputs.flatMap(\.targets).map(\.batch.options.jobs).max() ?? 1
    let names = Set(outputs.flatMap(\.inputNames))
    inputs = Dictionary(
      uniqueKeysWithValues: project.inputs.filter { names.contains($0.name) }.map {
        ($0.name, OpenInput($0, of: project))
      })
    secrets = URLSecrets(in: inputs.values.flatMap(\.urls), values: project.secrets + inputs.values.flatMap(\.secrets))
  }

  var paths: [String] { inputs.values.flatMap(\.paths) }

  /// The files of the inputs `names` that could be opened.
  func listSources(of names: some Sequence<String>) -> [TableSource] { names.flatMap { inputs[$0]?.sources ?? [] } }

  /// Returns the files of the inputs `names` as one table, or throws the error of one that could not be opened.
  func getTables(of names: [String]) throws -> TableSet {
    if let error = names.lazy.compactMap({ self.inputs[$0]?.error }).first { throw error }
    let tables = try tableSets[names] ?? TableSet(listSources(of: names))
    tableSets[names] = tables
    return tables
  }

  /// Whether each of the inputs `names` can be read without the options of any one output.
  func canReadProducts(of names: [String]) -> Bool {
    names.allSatisfy { loadProducts(of: [$0])?.rows.table.endsAbruptly == false }
  }

  /// Returns the plan of plain stars for every product of the inputs `names`, or nil if they cannot be read so.
  func makeProductPlan(of names: [String]) -> BatchPlan? {
    loadProducts(of: names).flatMap { try? BatchPlan($0.batch, rows: $0.rows) }
  }

  private func loadProducts(of names: [String]) -> (batch: Batch, rows: RowPlan)? {
    if let known = productRows[names] { return known }
    let loaded = (try? makeProductBatch(of: names)).flatMap { try? ($0, RowPlan($0, tables: getTables(of: names))) }
    productRows[names] = .some(loaded)
    return loaded
  }

  /// Returns the hashes of the keys in the input `name` and in its catalogue, by their keys in the lock file.
  ///
  /// - Parameters:
  ///   - name: An input.
  ///   - table: One of its outputs' tables, which serves if its products cannot be read by themselves.
  ///   - names: The inputs of `table`.
  func hashProducts(of name: String, orIn table: RatingTable, of names: [String]) -> [String: Set<UInt32>] {
    let start = listSources(of: names.prefix { $0 != name }).count
    let keys =
      loadProducts(of: [name])?.rows.table.listKeysBySource()
      ?? Array(table.listKeysBySource().dropFirst(start).prefix(listSources(of: [name]).count))
    var hashes = [name: LockFile.hashProducts(keys.joined())]
    hashes["\(name)/join"] = inputs[name]?.catalogue.map { LockFile.hashProducts($0.keys) }
    return hashes
  }

  /// Its options are those of the top level, and those about the table on which all outputs of these inputs agree.
  private func makeProductBatch(of names: [String]) throws -> Batch {
    let users = project.outputs.filter { Set(names).isSubset(of: $0.inputNames) }
    let agreed = (users.first?.settings ?? []).filter { setting in
      let isOfTable =
        ImportOptions.table.keys.contains(setting) && !setting.has(key: "where") && !setting.has(key: "name")
      return (isOfTable || Self.ratingKeys.contains(where: setting.has(key:)))
        && users.allSatisfy { $0.settings.contains { $0.key == setting.key && $0.value == setting.value } }
    }
    let shared = project.sharedSettings.filter { setting in
      ImportOptions.table.keys.contains(setting)
        || Kind.rating.options.contains(setting) && Kind.rating.takesFromTopLevel(setting)
    }
    let settings = (shared + agreed).filter { !Self.outputOnlyKeys.contains(where: $0.has(key:)) }
    var batch = try Batch(names, to: "", settings: settings, interface: .project, makeAssets: project.assets.findAssets)
    batch.options.indexPath = project.indexPath
    batch.options.jobs = jobCount
    return batch
  }
}
