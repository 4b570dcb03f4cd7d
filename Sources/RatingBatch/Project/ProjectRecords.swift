import RatingImport
import RatingLayout
import RatingSystem

/// The lock file and the index that a build is making.
final class ProjectRecords {
  var lock: LockFile
  var index = ProjectIndex()
  /// The paths of the files whose rows failed, and which stay.
  var keptFiles: Set<String> = []
  /// By the names of some inputs: the name of each of their products, by its identity.
  private var productNames: [[String]: [String: String]] = [:]

  init(lock: LockFile) { self.lock = lock }

  func hasProducts(of inputNames: [String]) -> Bool { productNames[inputNames] != nil }

  /// Adds the rating of every product in `plan` to the index.
  func addProducts(of plan: BatchPlan?, inputNames: [String], jobs: Int, idleWorkers: IdleWorkers) throws {
    productNames[inputNames] = [:]
    guard let plan, case let table = plan.rows.table, !table.isOfSingleReviews else { return }
    let names = (0..<table.count).compactMap { index in
      table.identifyProduct(at: index).map { ($0, table.name(at: index).text) }
    }
    productNames[inputNames] = Dictionary(names) { first, _ in first }
    try RendererPool(plan: plan, jobs: jobs, isDryRun: true, idleWorkers: idleWorkers).draw(
      plan.entryIndices, count: plan.entryCount,
      transform: { outcomes in
        outcomes.drawn.map { row in
          let name = table.name(at: row.entryIndex).text
          return (name: name, fields: ProjectIndex.encodeRating(of: row, name: name))
        }
      },
      consume: { [self] ratings in
        for rating in ratings { index.add(product: rating.name, ratingFields: rating.fields) }
      })
  }

  func makeRecorder(for target: ResolvedProject.Target, of output: ResolvedProject.Output, plan: BatchPlan)
    -> any RunRecorder
  {
    TargetRecorder(
      records: self, target: target, output: output.name, plan: plan,
      productNames: productNames[output.inputNames] ?? [:])
  }
}

/// Records the images of one directory.
private final class TargetRecorder: RunRecorder {
  private let records: ProjectRecords
  private let pathPrefix: String
  private let output: String
  private let plan: BatchPlan
  private let productNames: [String: String]
  /// Nil if the project has no index.
  private let matrixFields: String?

  init(
    records: ProjectRecords, target: ResolvedProject.Target, output: String, plan: BatchPlan,
    productNames: [String: String]
  ) {
    self.records = records
    self.output = output
    self.plan = plan
    self.productNames = productNames
    pathPrefix = target.directory + "/"
    matrixFields = target.batch.options.indexPath.map { _ in ProjectIndex.encodeMatrix(target.matrix) }
  }

  func prepare(_ outcomes: RowOutcomes) -> () throws -> Void {
    let files = outcomes.drawn.flatMap { row in
      zip(plan.renditions, row.picture.files).map {
        (
          path: pathPrefix + row.name + $0.suffix,
          record: FileRecord(review: row.record.review, fingerprint: $1.fingerprint)
        )
      }
    }
    let images = outcomes.drawn.compactMap { row -> (product: String?, image: ProjectIndex.Image)? in
      guard let matrixFields, let markup = row.markup else { return nil }
      let product = findProductName(ofEntry: row.entryIndex)
      return (
        product,
        ProjectIndex.encodeImage(of: row, name: product ?? row.name, markup: markup, matrixFields: matrixFields)
      )
    }
    return { [self] in
      for (path, record) in files { records.lock.files[path] = record }
      for (product, image) in images { records.index.add(image, ofProduct: product, output: output) }
    }
  }

  func finish(retained: BatchDiff.RetainedFiles, report: Batch.Report) {
    records.keptFiles.formUnion(retained.kept.map { pathPrefix + $0 })
  }

  /// Nil for a total, a comparison, and a review of no product.
  private func findProductName(ofEntry index: Int) -> String? {
    let table = plan.rows.table
    return table.identifyProduct(at: index).map {
      productNames[$0] ?? (table.isOfSingleReviews ? $0 : table.name(at: index).text)
    }
  }
}
