import Foundation
import RatingLayout
import Ratingsmith
import Testing

struct GoldenCase: CustomTestStringConvertible {
  let area: String
  let name: String
  let arguments: String

  static let folder = fixtures.appending(path: "Golden")

  static let all = ((try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []).sorted().flatMap {
    area in
    let list = (try? String(contentsOf: folder.appending(path: "\(area)/cases.txt"), encoding: .utf8)) ?? ""
    return list.split(separator: "\n").compactMap { $0.halves(around: ":") }.map {
      GoldenCase(area: area, name: $0, arguments: $1)
    }
  }

  /// Fontconfig's `fontversion` of the installed Inter. Debian 12 and 13 have versions whose outlines differ.
  static let interVersion: String = {
    let process = Process()
    let output = Pipe()
    process.executableURL = URL(filePath: "/usr/bin/fc-match")
    process.arguments = ["--format=%{fontversion}", "Inter"]
    process.standardOutput = output
    guard (try? process.run()) != nil else { return "unknown" }
    return String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
  }()

  /// The versions of Inter that have references, each in a subdirectory of `inter`.
  static var recordedInterVersions: [String] {
    let names = try? FileManager.default.contentsOfDirectory(atPath: folder.path + "/inter")
    return names?.filter { $0 != "cases.txt" } ?? []
  }

  var testDescription: String { "\(area)/\(name)" }
  var usesInter: Bool { area == "inter" }
  /// Whether its SVG holds an icon as Cairo wrote it. That markup differs between Cairo's versions.
  var hasCairoMarkup: Bool { ["icons", "templates"].contains(area) || arguments.contains(/logo \S+\.svg/) }

  func referencePath(_ fileExtension: String, interVersion: String = interVersion) -> String {
    "\(area)/\(usesInter ? interVersion + "/" : "")\(name).\(fileExtension)"
  }
}

struct GoldenTests {
  @Test(arguments: GoldenCase.all.filter { !$0.usesInter }) func matchesItsReferences(golden: GoldenCase) throws {
    try expectMatchingReferences(golden)
  }

  @Test(
    .enabled(
      if: GoldenCase.recordedInterVersions.contains(GoldenCase.interVersion) || GoldenStore(tolerance: 0).isRecording,
      "Fixtures/Golden/inter has no references for the installed version of Inter"),
    arguments: GoldenCase.all.filter(\.usesInter))
  func defaultFontMatchesItsReferences(golden: GoldenCase) throws { try expectMatchingReferences(golden) }

  /// Cairo 1.16 and 1.18 give equal pixels in every PNG. Their markup for an icon renders within 1/255.
  private func expectMatchingReferences(_ golden: GoldenCase) throws {
    let reference = { GoldenCase.folder.appending(path: golden.referencePath($0)) }
    let image = try renderer.png(make(golden.arguments), scale: 2)
    let markup = Array(try svg(golden.arguments).utf8)
    let mismatches = [
      try GoldenStore(tolerance: 0).findMismatch(image, reference: reference("png")),
      try GoldenStore(tolerance: 1).findMismatch(
        markup, reference: reference("svg"), isByteExact: !golden.hasCairoMarkup),
    ]
    for case let mismatch? in mismatches { Issue.record("\(mismatch)") }
  }

  @Test(arguments: [false, true]) func onlyAMismatchWritesFiles(isRecording: Bool) throws {
    try withFiles([:]) { directory in
      let failureDirectory = URL(filePath: directory + "/failures")
      let store = GoldenStore(tolerance: 1, isRecording: isRecording, failureDirectory: failureDirectory)
      let makePNG = { (pixel: UInt32) in
        try store.encodePNG(Bitmap(width: 32, height: 1, pixels: [pixel, 0].flatMap { repeatElement($0, count: 16) }))
      }
      let reference = URL(filePath: directory + "/a.png")
      let original = try makePNG(0xFF80_8080)
      try Data(original).write(to: reference)

      #expect(try store.findMismatch(makePNG(0xFF80_8081), reference: reference) == nil)
      #expect(try Array(Data(contentsOf: reference)) == original)
      #expect(!FileManager.default.fileExists(atPath: failureDirectory.path))

      let changed = try makePNG(0xFF80_8082)
      #expect(try store.findMismatch(changed, reference: reference)?.contains("2/255") == true)
      #expect(try Array(Data(contentsOf: reference)) == (isRecording ? changed : original))
      let readImage = { (role: String) in
        let name = "\(URL(filePath: directory).lastPathComponent)-a.png.\(role).png"
        return Array(try Data(contentsOf: failureDirectory.appending(path: name)))
      }
      #expect(try readImage("expected") == original && readImage("actual") == changed)
      let diff = try Bitmap(png: readImage("diff"))
      #expect(diff[0, 0].argb == 0xFFFF_0000 && diff[31, 0].argb == 0xFFFF_FFFF)
    }
  }

  @Test func noReferenceIsOrphaned() {
    let files = FileManager.default.enumerator(atPath: GoldenCase.folder.path)?.compactMap { $0 as? String } ?? []
    let expected = GoldenCase.all.flatMap { golden in
      GoldenCase.recordedInterVersions.flatMap { version in
        ["svg", "png"].map { golden.referencePath($0, interVersion: version) }
      }
    }
    #expect(Set(expected).count > 100)
    #expect(Set(files.filter { ["svg", "png"].contains($0.fileExtension) }) == Set(expected))
  }

  @Test(arguments: GoldenCase.all) func everyFormatShowsTheSame(golden: GoldenCase) throws {
    let image = try png(golden.arguments, scale: 2)
    #expect(try viewedSVG(golden.arguments, scale: 2).looksLike(image))
    #expect(
      try Bitmap(svg: renderer.bytes(make(golden.arguments), as: .cairoSVG), scale: 2).difference(from: image).mean < 4)
  }

  @Test(arguments: GoldenCase.all) func encoderKeepsItsBound(golden: GoldenCase) throws {
    for scale in [1, 2.5] {
      let surface = try Worker().bitmap(of: scene(golden.arguments), scale: scale)
      #expect(try png(golden.arguments, scale: scale).difference(from: surface).largest <= 2)
    }
  }

  @Test(arguments: GoldenCase.all) func inkStaysOnTheCanvas(golden: GoldenCase) throws {
    let scene = try scene(golden.arguments)
    let ink = scene.ink()
    #expect(
      ink.minX > -1e-5 && ink.minY > -1e-5 && ink.maxX < scene.size.width + 1e-5 && ink.maxY < scene.size.height + 1e-5)
  }
}
