import Foundation
import RatingBatch
import Testing

/// Batches, tables, kits and projects from models and typed options.
struct TypedAPITests {
  private static let reviews =
    "sku,rating,author,state\nmug,5,Ann Lee,ok\nmug,4,Bo Chan,ok\ncup,2,Cy Dunn,ok\ncup,1,Di Eng,held\n"

  private func readText(_ path: String) throws -> String { try String(contentsOfFile: path, encoding: .utf8) }

  private func makeTableOptions() -> Table.Options {
    var options = Table.Options()
    options.publicValues = ["state": ["ok"]]
    return options
  }

  @Test func batchDrawsTheModelWithEachProductsRating() throws {
    try withFiles(["t.csv": Self.reviews]) { directory in
      var model = Rating(nil, style: .accented)
      model.locale = "de"
      var options = Batch.Options(formats: [.svg, .png], scales: [2], table: makeTableOptions())
      options.templates = ["label": "{sku}"]
      let report = try Batch(directory + "/t.csv", to: directory + "/out", model: model, options: options).run()

      model.averageRating = 4.5
      model.reviewCount = 2
      model.label = "mug"
      #expect(report.writtenFileCount == 4)
      #expect(try readText(directory + "/out/mug.svg") == renderer.svg(model))
      #expect(
        try Array(Data(contentsOf: URL(filePath: directory + "/out/mug@2x.png"))) == renderer.png(model, scale: 2))
    }
  }

  @Test func modelDoesNotClampATablesValue() throws {
    let rows = "sku,average_rating\n" + (1...99).map { "p\($0),4.2\n" }.joined() + "big,9\n"
    try withFiles(["t.csv": rows]) { directory in
      let error = #expect(throws: RatingsmithError.self) { try Table(directory + "/t.csv", model: Rating(nil)) }
      #expect(error?.code == .invalidRow && error?.location.row == 100)
      #expect(error?.location.column == "average_rating" && error?.location.file == directory + "/t.csv")

      var options = Table.Options()
      options.clampsValues = true
      let table = try Table(directory + "/t.csv", model: Rating(nil), options: options)
      #expect(table.products.last?.value == 5)
    }
  }

  @Test func tableAppliesTypedSelectionAndExposesItsSchema() throws {
    try withFiles(["t.csv": Self.reviews]) { directory in
      var options = makeTableOptions()
      options.filters = [.atMost("rating", 4), .notEqual("author", ["Nobody"])]
      options.sortOrder = [.ascending(.value)]
      let table = try Table(directory + "/t.csv", options: options)
      #expect(table.products.map(\.name) == ["cup", "mug"] && table.products.map(\.value) == [2, 4])
      #expect(table.schema.rowType == .reviews && table.schema.groupHeaders == ["sku"])
      #expect(table.schema.header(for: .value) == "rating" && table.schema.presetName == nil)
      #expect(table.schema.columnInfos.filter(\.isStatus).map(\.header) == ["state"])

      options.filters = [.equal("author", ["a|b"])]
      #expect(throws: RatingsmithError.self) { try Table(directory + "/t.csv", options: options) }
    }
  }

  @Test func kitFromAModelEqualsKitFromOptions() throws {
    try withFiles([:]) { directory in
      try Kit(to: directory + "/a", model: Rating(nil, style: .tiles), options: Kit.Options(step: 1)).write()
      try Kit(to: directory + "/b", options: ["style": "tiles", "step": "1"]).write()
      #expect(try readText(directory + "/a/sprite.svg") == readText(directory + "/b/sprite.svg"))
    }
  }

  @Test func projectInSwiftIndexesProductsOnItsModelsScale() throws {
    try withFiles(["t.csv": "sku,rating\nmug,9\nmug,8\n"]) { directory in
      var model = Rating(nil)
      model.ratingBounds = 0...10
      let project = try Project(
        name: "site", directory: directory, outputDirectory: "out", indexPath: "index.json",
        inputs: [Project.Input("shop", from: ["t.csv"])],
        outputs: [Project.Output("badges", model: Badge(model), matrix: ["locale": ["en", "de"]])])
      #expect(try project.build().directories.map(\.path) == ["out/badges/en", "out/badges/de"])
      #expect(try readText(directory + "/out/badges/de/mug.svg").contains("8,5"))
      #expect(try readText(directory + "/index.json").contains(#""value":8.5"#))
      #expect(try !project.build(options: Project.BuildOptions(isCheck: true)).hasChanges)
    }
  }

  @Test func errorsHaveCodesAndLocations() throws {
    let files = [
      "ambiguous.csv": "sku,rating,status\na,4,zebra\na,5,ok\n", "t.csv": Self.reviews,
      "a, b.yaml": "output: out\ninputs: {shop: t.csv}\noutputs:\n  stars: {shw-value: true}\n",
    ]
    try withFiles(files) { directory in
      let getError = { (body: () throws -> Any) in #expect(throws: RatingsmithError.self) { try body() } }
      #expect(getError { try Table(directory + "/none.csv") }?.code == .fileNotFound)
      #expect(getError { try Table(directory + "/ambiguous.csv") }?.code == .ambiguousTable)
      #expect(getError { try Kit(to: directory, options: Kit.Options(step: -1)) }?.code == .invalidOption)
      let error = try #require(getError { try Project(contentsOf: directory + "/a, b.yaml") })
      #expect(RatingsmithError.Code.unknownOption ~= error)
      #expect(error.location.file == directory + "/a, b.yaml" && error.location.line == 4)

      try "mine".write(toFile: directory + "/mug.svg", atomically: false, encoding: .utf8)
      let batch = try Batch(directory + "/t.csv", to: directory, options: Batch.Options(table: makeTableOptions()))
      #expect(getError { try batch.run() }?.code == .outputConflict)
    }
  }

  @Test(arguments: ["score, overall", #"the "best" score"#, "row 3"])
  func locationHasTheWholeHeader(header: String) {
    let location = RatingsmithError("", place: "p.yaml, line 2, t.csv, row 7, column \(header.quoted)").location
    #expect(location.file == "t.csv" && location.line == nil && location.row == 7 && location.column == header)
  }
}
