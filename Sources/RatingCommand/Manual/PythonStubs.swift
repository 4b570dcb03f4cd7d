import RatingImport
import RatingLayout
import RatingOptions
import Ratingsmith

/// The types of the Python module's functions, with a keyword for each option.
enum PythonStubs {
  private static let head = """
    # Made by `ratingsmith manual python`.
    from collections.abc import Mapping, Sequence
    from datetime import date as _Date
    from decimal import Decimal
    from fractions import Fraction
    from os import PathLike
    from typing import Any, Literal, TypeAlias

    from ._bridge import Progress as _Progress
    from ._errors import Error as Error
    from ._errors import ErrorCode as ErrorCode
    from ._errors import RowError as RowError
    from ._image import Image as Image
    from ._results import BuildReport as BuildReport
    from ._results import Product as Product
    from ._results import Report as Report
    from ._results import Table as Table
    from ._rows import Rows as _Rows
    from ._tables import Placeholder as Placeholder
    from ._tables import build as build

    _Path: TypeAlias = str | PathLike[str]
    _Number: TypeAlias = float | Decimal | Fraction
    _Scalar: TypeAlias = _Path | _Number | _Date | None
    _Text: TypeAlias = _Scalar | Sequence[_Scalar] | Mapping[Any, Any]
    _Tables: TypeAlias = _Path | _Rows | Sequence[_Path | _Rows]

    def from_query(kind: \(formatLiteral(Kind.allCases.map(\.rawValue))), query: Mapping[str, str | Sequence[str]]) -> Image: ...
    """

  static var text: String {
    let images = Kind.allCases.map { kind in
      let options =
        Output.options.descriptions.filter { $0.key == "scale" }
        + kind.options.descriptions.filter { $0.key != "value" }
      return formatFunction(
        kind.rawValue, parameters: "value: _Text = ...,\n    *", options: options, returning: "Image",
        summary: kind.model.manual.summary)
    }
    let scale = Rating.options.descriptions.filter { $0.group == "Value" }
    let progress = "*,\n    progress: _Progress | None = ..."
    let tables = [
      formatFunction(
        "read", parameters: "table: _Tables,\n    \(progress)", options: ImportOptions.table.descriptions + scale,
        returning: "Table", summary: "Read a table's ratings.", takesPlaceholders: true),
      formatFunction(
        "batch", parameters: "table: _Tables,\n    output: _Path,\n    \(progress)",
        options: Command.batch.acceptedOptions.filter { $0.key != "output" }, returning: "Report",
        summary: Command.batch.summary, takesPlaceholders: true),
    ]
    return ([head] + images + tables).joined(separator: "\n")
  }

  /// Several kinds may each have an option with one key. Its keyword then takes the choices of all of them.
  private static func formatFunction(
    _ name: String, parameters: String, options: [OptionDescription], returning result: String, summary: String,
    takesPlaceholders: Bool = false
  ) -> String {
    let optionsByKey = Dictionary(grouping: options, by: \.key)
    var seenKeys: Set<String> = []
    let keywords = options.filter { seenKeys.insert($0.key).inserted }.map { option in
      let choices = Set(optionsByKey[option.key]?.flatMap(\.choices) ?? []).sorted()
      let type = formatType(of: option, choices: choices, takesPlaceholders: takesPlaceholders)
      return "    \(option.key.replacing("-", with: "_")): \(type) = ...,\n"
    }
    return "def \(name)(\n    \(parameters),\n\(keywords.joined())) -> \(result):\n    \"\"\"\(summary)\"\"\"\n"
  }

  private static func formatType(of option: OptionDescription, choices: [String], takesPlaceholders: Bool) -> String {
    switch option.syntax {
    case .flag: return takesPlaceholders ? "bool | str | None" : "bool | None"
    case .number: return takesPlaceholders ? "_Text" : "_Number | str | None"
    case .color: return "str | None"
    case .choice:
      let choice = formatLiteral(choices) + (takesPlaceholders ? " | Placeholder" : "")
      return "\(choice) | Sequence[\(choice)] | None"
    case .asset(.icon), .asset(.image): return "_Path | bytes | None"
    case .asset(.theme): return "_Path | Mapping[str, Any] | None"
    case .asset: return "_Path | None"
    case .text: return option.key == "join" ? "_Path | _Rows | None" : "_Text"
    }
  }

  private static func formatLiteral(_ choices: [String]) -> String {
    "Literal[\(choices.map(\.json).joined(separator: ", "))]"
  }
}
