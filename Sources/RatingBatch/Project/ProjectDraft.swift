import RatingImport
import RatingLayout
import RatingOptions
import RatingSystem

/// The text of a new project file, with one input and one output for each table.
package struct ProjectDraft {
  private let directory: String
  private var names: [String] = []
  private var inputLines: [String] = []
  private var outputLines: [String] = []
  private var hasReviewTexts = false

  /// - Parameter path: Where the file will be. Its paths are relative to that.
  package init(path: String) { directory = Files.split(path).folder }

  /// - Parameters:
  ///   - location: The table's path or URL.
  ///   - inspection: How it is read.
  ///   - given: The options that the user gave or chose.
  package mutating func add(tableAt location: String, inspection: Inspection, given: [Setting]) {
    let name = makeName(for: location)
    // An empty title would hide that of a catalogue that is added later.
    let schema = inspection.options.filter { setting in
      ProjectKeys.input.contains(setting)
        && !(setting.key == "product-title" && setting.value.isEmpty)
        && setting != Setting("name", "{row}")
    }
    let drawing = given.filter { setting in
      setting.has(key: "max") || !ProjectKeys.input.contains(setting) || setting.has(key: "title")
    }
    inputLines += ["  \(name):"] + format([Setting("from", location)] + schema.filter { !isDrawn($0, in: drawing) })
    let isChosen = { (keys: [String]) in given.contains { setting in keys.contains(where: setting.has(key:)) } }
    let isOfSingleReviews = inspection.table.isOfSingleReviews
    let showsValue = !isChosen(["kind", "showvalue"])
    let showsCount = !isChosen(["kind", "showcount", "noshowcount"]) && inspection.hasCounts && !isOfSingleReviews
    addOutput(
      "stars", of: name, flags: (showsValue ? ["show-value"] : []) + (showsCount ? ["show-count"] : []), drawing)
    if isOfSingleReviews, !isChosen(["kind", "name", "nogroupby"]) {
      addOutput("total", of: name, flags: ["total", "show-value", "show-count"], drawing)
    }
    names.append(name)
    if names.count == 1 { hasReviewTexts = inspection.hasReviewTexts }
  }

  package var text: String {
    let input = names.first ?? ""
    let examples = [
      "summaries: { input: \(input), kind: summary, schema: Product }",
      "trust: { input: \(input), kind: badge, style: panel, total: true }",
      hasReviewTexts ? "quotes: { input: \(input), kind: review, where: rating>=4, limit-per-product: 1 }" : nil,
      names.count > 1 ? "merged: { input: [\(names.joined(separator: ", "))], show-value: true }" : nil,
    ]
    return """
      # Run `ratingsmith build` to bring the images up to date. Commit ratingsmith.lock with them.
      # The keys are the options of `ratingsmith batch`, and the paths are relative to this file.
      version: 1
      output: ratings
      index: ratings.json
      # base-url: /ratings
      # theme: { brand-color: "#f5a623" }

      # How each table is read. An export that lacks one of these columns stops its outputs.
      inputs:
      \(inputLines.joined(separator: "\n"))

      # Each output has a directory of its own.
      outputs:
      \(outputLines.joined(separator: "\n"))
      \(examples.compactMap { $0.map { "  # " + $0 } }.joined(separator: "\n"))

      """
  }

  private mutating func addOutput(_ name: String, of input: String, flags: [String], _ settings: [Setting]) {
    outputLines += ["  \(names.isEmpty ? name : "\(input)-\(name)"):"]
    outputLines += format([Setting("input", input)] + flags.map { Setting($0, "true") } + settings)
  }

  private func isDrawn(_ setting: Setting, in drawing: [Setting]) -> Bool {
    setting.key == "title" && drawing.contains { $0.has(key: "title") }
  }

  private func makeName(for location: String) -> String {
    let stem = WebOrigin.startsURL(location) ? "" : Files.split(location).name.prefix { $0 != "." }.lowercased()
    let words = stem.split { !$0.isASCII || !$0.isLetter && !$0.isNumber }.joined(separator: "-")
    let base = words.first?.isLetter == true && words != "null" ? FileNames.safe(String(words.prefix(40))) : "table"
    return (1...).lazy.map { $0 == 1 ? base : "\(base)-\($0)" }.first { !names.contains($0) } ?? base
  }

  /// Returns one line for each key. A repeated key gets a list.
  private func format(_ settings: [Setting]) -> [String] {
    var keys: Set<String> = []
    return settings.filter { keys.insert($0.key).inserted }.map { first in
      let values = settings.filter { $0.key == first.key }.map { Interface.quoteForYAML(relocate($0)) }
      return "    \(first.key): " + (values.count == 1 ? values[0] : "[\(values.joined(separator: ", "))]")
    }
  }

  /// Returns the setting's value, with a path made relative to the project.
  private func relocate(_ setting: Setting) -> String {
    let isPath = ["from", "join", "theme", "logo", "image", "icon", "font", "template"].contains(
      where: setting.has(key:))
    return isPath && Files.isFile(setting.value) ? Files.makeRelative(setting.value, to: directory) : setting.value
  }
}
