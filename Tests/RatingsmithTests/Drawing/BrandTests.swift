import StarGeometry
import Testing

@testable import RatingLayout
@testable import Ratingsmith

struct BrandTests {
  static let kinds = [
    "4.3 --show-value", "4.3 --style tiles", "badge 4.3 --count 12", "badge 4.3 --style social", "stepper 3",
    "summary none --distribution 5:3,1:1", "summary none --max 10 --aspect A:8", "comparison none --entry A:4",
    "card 4 --title Pot", "card 4 --style overlay --image flame.png", "review 4 --text Fine --author Ida",
  ]

  /// Each text and each fill, with the opaque colour that lies under its middle. Nil where that is the page.
  private func marks(of scene: Scene) -> [(isText: Bool, color: RGBA, ground: RGBA?)] {
    var grounds = scene.background.map { [(Rect(size: scene.size), scene.appearance.resolve($0).light)] } ?? []
    return scene.nodes.compactMap { node in
      let (bounds, color, isText): (Rect, Color, Bool)
      switch node {
      case .text(let run, let at, let size, let ink):
        (bounds, color, isText) = (run.ink.transformed(scale: size, offset: at), ink, true)
      case .fill(let figure, let at, let ink):
        (bounds, color, isText) = (figure.bounds.transformed(offset: at), ink, false)
      default: return nil
      }
      guard case let ink = scene.appearance.resolve(color).light, ink.alpha == 255, color != BadgeColors.socialBorder
      else { return nil }
      let ground = grounds.last { $0.0.including(bounds.center) == $0.0 }?.1
      if !isText, bounds.width > 30 { grounds.append((bounds, ink)) }
      return (isText, ink, ground)
    }
  }

  @Test(arguments: kinds) func textAndABadgesStarsCanBeReadInAnyBrand(command: String) throws {
    var random = SeededGenerator(state: 9)
    let (layouter, plain) = (Worker().layouter, try make(command))
    for _ in 0..<300 {
      var subject = plain
      subject.presentation.brandColor = Color(hex: UInt32(random.next() >> 40))
      subject.presentation.appearance = random.pick([.any, .light, .dark])
      for (isText, color, ground) in marks(of: try layouter.layout(subject).scene) {
        let isStar =
          !isText && command.hasPrefix("badge") && color != BadgeColors.socialFace.light
          && ground != BadgeColors.socialBorder.light
        guard let ground, isText || isStar && ground != BadgeColors.label.light else { continue }
        #expect(
          color.contrast(with: ground) >= (isText ? 4.5 : 3), "\(String(describing: subject.presentation.brandColor))")
      }
    }
  }

  @Test(arguments: kinds) func everyKindUsesTheBrand(command: String) throws {
    #expect(try scene(command + " --brand-color d9480f").fillColors.contains { $0.light == Color(hex: 0xD9480F).light })
  }

  @Test func aMoreExactColorBeatsIt() throws {
    #expect(try svg("4 --brand-color red --on-color blue") == svg("4 --on-color blue"))
    #expect(try svg("badge 4 --brand-color red --color blue") == svg("badge 4 --color blue"))
  }

  @Test(arguments: [
    "badge 4.6 --on-color f60", "badge 4.6 --text-color 402000",
    "card 4 --style overlay --image flame.png --text-color 402000",
    "card 4 --title Pot --text-color white", "4 --show-value --background 777",
    "card 4 --style overlay --image flame.png --plate-color gold",
  ])
  func groundsAndTextSuitTheUsersColors(command: String) throws {
    let marks = marks(of: try scene(command)).filter { $0.isText || $0.color == Color(hex: 0xFF6600).light }
    #expect(
      !marks.isEmpty && marks.allSatisfy { $0.color.contrast(with: $0.ground ?? $0.color) >= ($0.isText ? 4.5 : 3) })
  }

  @Test(arguments: ["4 --show-value", "summary 4", "comparison none --entry A:4", "stepper 3"])
  func aBackgroundBehindTextBringsPadding(command: String) throws {
    #expect(try scene(command + " --background white").size.width - scene(command).size.width >= 16)
    #expect(try scene(command + " --background white --padding 0").size == scene(command).size)
    #expect(try scene("4 --background white").size == scene("4").size)
  }

  @Test func aSectionBeatsTheTopLevel() throws {
    let theme = #"{"rating": {"item-size": 32}, "item-size": 10, "title": "Quantity", "brand-color": "red"}"#
    try withFiles(["t.json": theme, "bad.json": "{\"card\": {\n\"hint\": 1}}"]) { folder throws in
      #expect(try svg("4 --theme \(folder)/t.json") == svg("4 --item-size 32 --brand-color red"))
      #expect(try svg("summary 4 --theme \(folder)/t.json") == svg("summary 4 --item-size 10 --brand-color red"))
      let message = failure { try svg("4 --theme \(folder)/bad.json") }
      #expect(["line 2", "section \"card\"", "\"hint\""].allSatisfy(message.contains), "\(message)")
    }
  }
}
