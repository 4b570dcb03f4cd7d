import Foundation
import Ratingsmith
import Testing

@testable import RatingBatch
@testable import RatingImport
@testable import RatingLayout
@testable import RatingOptions
@testable import RatingServer
@testable import TabularIO

/// Seeded, so they repeat. `FUZZ_ROUNDS` multiplies their length for a longer search.
struct PropertyTests {
  static let rounds = ProcessInfo.processInfo.environment["FUZZ_ROUNDS"].flatMap { Int($0) } ?? 1

  private func sample(for option: OptionDescription, _ random: inout SeededGenerator) -> String {
    if random.next() % 12 == 0 {
      return random.pick(["", "-1", "0", "1e18", "NaN", "∞", "%", "9999999999999999999999"])
    }
    switch option.syntax {
    case .flag: return random.pick(["true", "false"])
    case .choice(let choices): return random.pick(choices)
    case .color: return random.pick(["red", "#0af8", "transparent", "light-dark(black, gold)"])
    case .number: return random.pick(["0.05", "0.5", "1", "2", "3", "7", "12", "20.5", "31"])
    case .asset(.template): return random.pick(["../Templates/slots.svg", "../Templates/panels.svg"])
    case .asset(let kind):
      return random.pick(
        kind == .font
          ? ["serif"] : kind == .theme ? ["../Themes/diamonds.json"] : ["flame.svg", "diamond.png", "marble.svg"])
    case .text(let word):
      let samples = [
        "VALUE": ["0", "0.01", "1.5", "2.999", "none", "70%"], "SIZE": ["1", "9", "30x12", "7.5x40"],
        "LENGTH": ["0", "2", "40%", "100"],
        "LIST": ["1-2:red", "2:#00f8;4:green"], "FORMAT": ["%d", "%.3f/%d"], "TAG": ["ar", "ja", "fr-CA"],
        "WEIGHT": ["bold", "100"], "N": ["max", "90", "300"], "COUNTS": ["5:9,1:1", "3:0", "2:4000000,1:1"],
        "NAME:TEXT": ["price:€29", "title:שלום {=value}"], "NAME.KEY:VALUE": ["title.align:end", "text.font-size:9"],
        "NAME:VALUE": ["Wg:1", "שלום:none;b:2/3"], "NAME:FILE": ["Wg:flame.svg", "b:diamond.png"],
      ]
      return random.pick(samples[word] ?? ["Wg", "<&\">", "שלום a", "e\u{301}\u{301}\u{301}", " ", "🚀"])
    }
  }

  @Test(arguments: Kind.allCases) func anyOptionsGiveAnErrorOrAgreeingImages(kind: Kind) throws {
    var random = SeededGenerator(state: 1)
    var drawnCount = 0
    for _ in 0..<120 * Self.rounds {
      // Only a browser can show an inline SVG, whose size and colours come from the page.
      let options = kind.options.descriptions.filter { $0.key != "inline" }
      let settings = ([options[0]] + (0..<random.next() % 7).map { _ in random.pick(options) }).map {
        Setting($0.key, sample(for: $0, &random))
      }
      let description = "\(kind) " + settings.map { "--\($0.key)='\($0.value)'" }.joined(separator: " ")
      var subject = kind.model.blank
      do {
        subject = try kind.subject(settings, assets: DiskAssets(folder: fixtures.path + "/Icons"))
        _ = try renderer.size(of: subject)
      } catch let error as RatingsmithError {
        #expect(error.kind == .input && !error.message.isEmpty, "\(description)")
        continue
      }
      let image = try Bitmap(png: renderer.png(subject, scale: 2 * 96 / (subject.presentation.dpi ?? 96)))
      let size = try renderer.size(of: subject)
      let viewed = try Bitmap(svg: renderer.bytes(subject, as: .svg), scale: 2)
      // Nearly every pixel of a tiny item is an edge, and a canvas of part pixels has one more.
      let isSmall =
        ((subject as? any ShowsRating)?.shownRating.itemSize?.shorterSide ?? 24) < 10
        || (2 * size.height) != (2 * size.height).rounded()
      #expect(viewed.difference(from: image).mean < (isSmall ? 24 : 3), "\(description)")
      drawnCount += 1
    }
    #expect(drawnCount > 30)
  }

  @Test(arguments: Kind.allCases) func anySizeIsExactAndClipsNothing(kind: Kind) throws {
    var random = SeededGenerator(state: 3)
    var drawnCount = 0
    for _ in 0..<150 * Self.rounds {
      let (width, height) = (Int.random(in: 1...600, using: &random), Int.random(in: 1...200, using: &random))
      let options = kind.options.descriptions
      let settings =
        ([options[0]] + (0..<random.next() % 4).map { _ in random.pick(options) }).map {
          Setting($0.key, sample(for: $0, &random))
        } + [
          Setting("width", "\(width)"), Setting("height", "\(height)"),
          Setting("align", random.pick(Presentation.Alignment.allCases).rawValue),
        ]
      guard let subject = try? kind.subject(settings, assets: DiskAssets(folder: fixtures.path + "/Icons")),
        let scene = try? Worker().layouter.layout(subject).scene
      else { continue }
      let ink = scene.ink()
      let image = try Bitmap(png: renderer.png(subject, scale: 96 / (scene.dpi ?? 96)))
      let description = "\(kind) " + settings.map { "--\($0.key)='\($0.value)'" }.joined(separator: " ")
      #expect(image.width == width && image.height == height, "\(description)")
      #expect(
        min(ink.minX, ink.minY) > -1e-5 && ink.maxX < Double(width) + 1e-5 && ink.maxY < Double(height) + 1e-5,
        "\(description)")
      drawnCount += 1
    }
    #expect(drawnCount > 50)
  }

  /// Cairo ends the process at some sizes and transforms, so a failure here is a crash.
  @Test(arguments: Kind.allCases, [Format.pdf, .cairoSVG, .jpeg]) func tinyImagesGiveAFileOrAnError(
    kind: Kind, format: Format
  ) throws {
    var random = SeededGenerator(state: 4)
    var drawnCount = 0
    let options = kind.options.descriptions
    let pictures = options.filter { ["on-icon", "logo", "image"].contains($0.key) }
    for _ in 0..<40 * Self.rounds {
      let settings =
        ([options[0]] + (0..<random.next() % 3).map { _ in random.pick(options) }).map {
          Setting($0.key, sample(for: $0, &random))
        } + pictures.map { Setting($0.key, random.pick(["layers.svg", "flame.svg", "diamond.png"])) } + [
          Setting(random.pick(["width", "height"]), random.pick(["1", "2", "3", "8", "21", "55"])),
          Setting("alt", random.pick(["a", "\u{FFFF}", String(decoding: [0xFDD0, 0], as: UTF16.self)])),
        ]
      do {
        let subject = try kind.subject(settings, assets: DiskAssets(folder: fixtures.path + "/Icons"))
        drawnCount += try renderer.bytes(subject, as: format).isEmpty ? 0 : 1
      } catch let error as RatingsmithError {
        #expect(error.kind == .input && !error.message.contains("Cairo"), "\(settings): \(error)")
      }
    }
    #expect(drawnCount > 15)
  }

  private static let parsers: [String: (seeds: [String], parse: @Sendable (String) throws -> Void)] = [
    "values": (
      ["3.9 out of 5 stars", "★★★½", "1 1/2", "-4,3e1%", "1.2K reviews"],
      { text in
        _ = try? OptionValue.count(text)
        _ = try renderer.size(
          of: Kind.rating.subject([Setting("value", text), Setting("clamp", "")], assets: DiskAssets()))
      }
    ),
    "colors": (["hsl(1e2deg 50% 50% / .5)", "light-dark(#abc, rgb(1,2,3))"], { _ = try Color($0) }),
    "formats": (["%.1f of %d %%"], { _ = try LabelFormat($0) }),
    "placeholders": (["{a} {{x}} {b}"], { _ = FileNames.safe(try Template.literal($0)) }),
    "sheets": (
      ["@a: #fff; /* c */ fdlFUIRatingControl, B { on-color: @a; }", "fdlFUIRatingControl_leading_label{font-size:9}"],
      { text in
        var rating = Rating(3, style: .standard)
        try StyleSheet(text, fileName: "t").style(&rating, assets: DiskAssets())
      }
    ),
    "cells": (
      ["0.0%|0.86", "[Red]d-mmm\\y|45387.5", "000|-12"],
      { text in
        let parts = text.halves(around: "|")
        _ = CellFormat(id: 200, code: parts?.before).text(of: parts?.after ?? "")
      }
    ),
    "queries": (["/badge/4%2C3.svg?label=R%26D+x&wrap&=&a=%e2%98%85"], { _ = try RequestTarget($0) }),
    "YAML, XML and HTML tables": (
      [
        "- &a {sku: k, rating: 4.5, text: 'x'}\n- <<: *a\n  rating: 2\n",
        "---\nitems:\n- rating: 4\n  note: |\n    x\n",
        "<?xml version='1.0'?><items><item id='a&amp;'><rating max='5'>4</rating><![CDATA[]]></item></items>",
        #"<html><script type="application/ld+json">{"@graph":[{"@type":"P","aggregateRating":{"ratingValue":4}}]}</script>"#,
      ],
      { _ = try entries($0) }
    ),
    "review cards": (
      ["id,sku,rating,author,body,date,state\n1,k,4,Dr. I Berg,\"<li>a@b.cd +1 (415) 555-0134 I Berg\",46082,ok\n"],
      { _ = try entries($0, ["kind=review"]) }
    ),
    "tables": (
      [
        "t\nid;rating;votes\n\"a\"\"\";4,5;1.234\n", #"{"a":[{"id":1,"rating":{"rate":4,"count":[2]}}]}"#,
        "sku,Rating (out of 10)\nk,4/5\nk,3/5\n", "sku,stars,bestRating,votes\nk,4,10,2\nk,3/5,10,1\n",
        "[[\"rating\"],[4]]", "{\"stars\":1}\n{}", "sku,state,stars\na,ok,4\na,spam,1/3\nTotal,,\n",
        #"[{"sku":"a","reviews":[{"stars":5},null]},{"reviews":[{"stars":[1]}]}]"#, #"{"id":{"a":1},"stars":{"a":2}}"#,
      ],
      { _ = try entries($0) }
    ),
  ]

  @Test(arguments: parsers.keys.sorted()) func mutatedInputNeverTraps(name: String) throws {
    let (seeds, parse) = try #require(Self.parsers[name])
    var random = SeededGenerator(state: 2)
    let pieces =
      seeds.joined().map(String.init) + [
        "\u{301}", "\r", "\n", "\0", "é", "٣", "99999999999999999999", "e308", "e-400", "-", "nan",
      ]
    var acceptedCount = 0
    for _ in 0..<400 * Self.rounds {
      var text = random.pick(seeds).map(String.init)
      for _ in 0..<random.next() % 5 {
        let start = Int.random(in: 0...text.count, using: &random)
        text.replaceSubrange(
          start..<min(text.count, start + Int(random.next() % 3)),
          with: (0..<random.next() % 3).map { _ in random.pick(pieces) })
      }
      do {
        try parse(text.joined())
        acceptedCount += 1
      } catch let error as RatingsmithError {
        #expect(error.kind == .input, "\(text.joined())")
      }
    }
    #expect(acceptedCount > 20)
  }
}
