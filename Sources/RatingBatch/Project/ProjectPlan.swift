import RatingImport
import RatingLayout
import RatingSystem

/// What a build would draw: a plan for each directory of each output whose inputs can be read and have kept their products.
struct ProjectPlan {
  struct Step {
    let output: ResolvedProject.Output
    let target: ResolvedProject.Target
    let plan: BatchPlan
    let renderers: RendererPool
  }

  private(set) var steps: [Step] = []
  /// The outputs that stay as they are, each with the cause.
  private(set) var failures: [(output: String, error: RatingsmithError)] = []
  /// The entries for the lock file's `inputs`.
  private(set) var productHashes: [String: Set<UInt32>] = [:]
  let idleWorkers = IdleWorkers()

  private let project: ResolvedProject
  private let inputs: ProjectInputs
  private let lock: LockFile
  private let options: ProjectBuild.Options

  /// It throws if an output that was never built has an option that does not fit its readable input.
  init(
    outputs: [ResolvedProject.Output], of project: ResolvedProject, inputs: ProjectInputs, lock: LockFile,
    options: ProjectBuild.Options
  ) throws {
    self.project = project
    self.inputs = inputs
    self.lock = lock
    self.options = options
    for output in outputs {
      var outputSteps: [Step] = []
      do {
        outputSteps = try output.targets.map { try makeStep(for: $0, of: output) }
      } catch let error as RatingsmithError {
        let prefix = project.getDirectory(ofOutput: output.name) + "/"
        let isInputReadable = inputs.canReadProducts(of: output.inputNames)
        if isInputReadable, error.kind == .input, !lock.files.keys.contains(where: { $0.hasPrefix(prefix) }) {
          throw error
        }
        failures.append((output.name, error))
        continue
      }
      do {
        for name in output.inputNames { try checkProducts(of: name, orIn: outputSteps[0]) }
        steps += outputSteps
      } catch let error as RatingsmithError {
        failures.append((output.name, error))
      }
    }
  }

  /// The directories that the steps write, relative to the project's.
  var directories: Set<String> { Set(steps.map(\.target.directory)) }
  /// Whether it has every output of the project.
  var isWhole: Bool { Set(steps.map(\.output.name)).count == project.outputs.count }

  private func makeStep(for target: ResolvedProject.Target, of output: ResolvedProject.Output) throws -> Step {
    var batch = target.batch
    batch.secrets = inputs.secrets
    batch.options.jobs = options.jobs ?? batch.options.jobs
    batch.options.overwrites = options.overwrites
    // The loss of products is checked by input, and not by directory.
    batch.options.prunes = true
    batch.options.isForced = true
    do {
      let tables = try inputs.getTables(of: output.inputNames)
      let plan = try BatchPlan(batch, tables: tables)
      guard !plan.rows.table.endsAbruptly else {
        return try tables.locatingInFile {
          throw RatingsmithError("the table ends in the middle of a row", hint: "If it is complete, end its last line.")
        }
      }
      let renderers = RendererPool(plan: plan, jobs: batch.options.jobs, isDryRun: false, idleWorkers: idleWorkers)
      try renderers.checkOptions()
      var target = target
      target.batch = batch
      return Step(output: output, target: target, plan: plan, renderers: renderers)
    } catch let error as RatingsmithError {
      let used = project.inputs.filter { output.inputNames.contains($0.name) }
      let isOfInput = !inputs.canReadProducts(of: output.inputNames)
      throw error.locate(
        among: used.flatMap { $0.settings + [$0.catalogue].compactMap { $0 } } + target.settings,
        orAt: (isOfInput && used.count == 1 ? used[0].locations[0].place : nil) ?? output.location)
    }
  }

  /// A truncated export or an error response would otherwise empty the directories.
  private mutating func checkProducts(of name: String, orIn step: Step) throws {
    guard productHashes[name] == nil else { return }
    let hashes = inputs.hashProducts(of: name, orIn: step.plan.rows.table, of: step.output.inputNames)
    for (key, current) in hashes.sorted(by: { $0.key < $1.key }) where !options.isForced {
      let earlier = lock.productHashes[key] ?? []
      let lostCount = earlier.count { !current.contains($0) }
      guard 2 * lostCount > earlier.count else { continue }
      throw RatingsmithError(
        "\(key == name ? "" : "the catalogue of ")the input \(name.quoted) has lost \(lostCount.grouped) of \(counted(earlier.count, "product")), which is over half",
        hint: "Check the table. If it is right, add \(option: "force").",
        place: project.inputs.first { $0.name == name }?.locations[0].place, code: .tooManyDeletions
      ).worded(for: .project)
    }
    productHashes.merge(hashes) { $1 }
  }
}
