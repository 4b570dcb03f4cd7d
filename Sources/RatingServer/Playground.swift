import CWebFiles
import RatingLayout
import RatingOptions
import Ratingsmith

/// The page at `/`, and the option table that it builds its form from.
enum Playground {
  static func reply(for path: [String], assets: OperatorAssets) -> Reply? {
    let file = { (type: StaticString, text: String) in Reply(contentType: type, isPage: true, body: Array(text.utf8)) }
    switch path {
    case []: return file("text/html; charset=utf-8", String(cString: playgroundPage()))
    case ["playground.css"]: return file("text/css; charset=utf-8", String(cString: playgroundStyleSheet()))
    case ["playground.js"]: return file("text/javascript; charset=utf-8", String(cString: playgroundScript()))
    case ["playground-state.js"]: return file("text/javascript; charset=utf-8", String(cString: playgroundState()))
    case ["options.json"]: return file("application/json", optionsJSON(assets: assets))
    case ["playground-looks.js"]: return file("text/javascript; charset=utf-8", String(cString: playgroundLooks()))
    case ["icons.json"]:
      let names = assets.files[.icon, default: []] + NamedIcons.listNames(in: assets.iconDirectories)
      return file("application/json", "[\(names.map(\.json).joined(separator: ","))]\n")
    default: return nil
    }
  }

  private static func optionsJSON(assets: OperatorAssets) -> String {
    let kinds = Kind.allCases.map { kind in
      // The playground shows images, which neither a control nor an inline SVG is.
      let options = kind.options.descriptions.filter { $0.group != "HTML control" && $0.key != "inline" }.compactMap {
        option -> String? in
        var (type, choices) = (
          option.isFlag ? "flag" : option.choices.isEmpty ? option.placeholder.lowercased() : "choice", option.choices
        )
        if case .asset(.icon) = option.syntax {
          type = "icon"
        } else if case .asset(let kind) = option.syntax, kind != .font {
          (type, choices) = ("choice", assets.files[kind, default: []])
          if choices.isEmpty { return nil }
        }
        let fields = [("key", option.key), ("group", option.group), ("help", option.help), ("type", type)].map {
          "\"\($0)\":\($1.json)"
        }
        return "{\(fields.joined(separator: ",")),\"choices\":[\(choices.map(\.json).joined(separator: ","))]}"
      }
      return
        "\"\(kind)\":{\"value\":\(kind.model.manual.sampleValue.json),\"options\":[\(options.joined(separator: ",\n"))]}"
    }
    return "{\(kinds.joined(separator: ",\n"))}\n"
  }
}
