import RatingBatch
import RatingLayout
import RatingOptions
import RatingSystem

/// The JSON Schema of a project file, for editors.
enum ProjectSchema {
  static var text: String {
    let kindOptions = Kind.allCases.flatMap(\.options.descriptions)
    let outputProperties = makeProperties(ProjectKeys.output.descriptions + kindOptions)
    let themeProperties = makeProperties(kindOptions + Output.options.descriptions).filter { $0.key != "theme" }
    let kindRules = Kind.allCases.map { kind in
      let keys = makeProperties(ProjectKeys.output.descriptions + kind.options.descriptions).map {
        JSONValue.string($0.key)
      }
      return makeObject([
        "if": makeObject([
          "properties": makeObject(["kind": makeObject(["const": .string(kind.rawValue)])]),
          "required": makeList(["kind"]),
        ]),
        "then": makeObject(["propertyNames": makeObject(["enum": .array(keys)])]),
      ])
    }
    let schema = makeObject([
      "$schema": .string("http://json-schema.org/draft-07/schema#"), "title": .string("Ratingsmith project"),
      "type": .string("object"), "required": makeList(["output", "inputs", "outputs"]),
      "properties": .object(
        makeProperties(ProjectKeys.topLevel.descriptions) + outputProperties.map { refer(to: $0.key, in: "output") }),
      "patternProperties": makeObject([#"^(x-|\$)"#: .literal("true")]), "additionalProperties": .literal("false"),
      "definitions": makeObject([
        "input": makeObject([
          "type": makeList(["object", "string", "array"]), "required": makeList(["from"]),
          "properties": .object(makeProperties(ProjectKeys.input.descriptions)),
          "additionalProperties": .literal("false"),
        ]),
        "output": makeObject([
          "type": makeList(["object", "null"]), "properties": .object(outputProperties),
          "additionalProperties": .literal("false"), "allOf": .array(kindRules),
        ]),
        "theme": makeObject(["properties": .object(themeProperties.map { refer(to: $0.key, in: "output") })]),
      ]),
    ])
    return String(decoding: schema.serialize(lineDepth: 2).dropLast(), as: UTF8.self)
  }

  /// Options that share a key, as the styles of several kinds do, are one property.
  private static func makeProperties(_ options: [OptionDescription]) -> [JSONValue.Member] {
    var keys: Set<String> = []
    return options.filter { keys.insert($0.key).inserted }.flatMap { option in
      let property = makeProperty(options.filter { $0.key == option.key })
      let negation = option.isFlag && !option.key.hasPrefix("no-") && keys.insert("no-" + option.key).inserted
      return ([option.key] + (negation ? ["no-" + option.key] : [])).map { JSONValue.Member(key: $0, value: property) }
    }
  }

  private static func makeProperty(_ options: [OptionDescription]) -> JSONValue {
    let option = options[0]
    let description = JSONValue.string(option.help)
    let reference = { (name: String) in makeObject(["$ref": .string("#/definitions/\(name)")]) }
    switch option.key {
    case "version": return makeObject(["description": description, "const": .literal("1")])
    case "inputs", "outputs":
      return makeObject([
        "description": description, "type": .string("object"), "minProperties": .literal("1"),
        "additionalProperties": reference(String(option.key.dropLast())),
      ])
    case "matrix": return makeObject(["description": description, "type": .string("object")])
    case "theme": return makeObject(["description": description, "allOf": .array([reference("theme")])])
    default: break
    }
    // Any option may be given as a {column}.
    let placeholder = makeObject(["type": .string("string"), "pattern": .string(#"\{.+\}"#)])
    if option.isFlag {
      return makeObject([
        "description": description, "anyOf": .array([makeObject(["type": .string("boolean")]), placeholder]),
      ])
    }
    if options.allSatisfy({ !$0.choices.isEmpty }) {
      let choices = makeObject(["enum": makeList(Set(options.flatMap(\.choices)).sorted())])
      let commaList = makeObject(["type": .string("string"), "pattern": .string(",")])
      let list = makeObject(["type": .string("array"), "items": choices])
      return makeObject(["description": description, "anyOf": .array([choices, list, commaList, placeholder])])
    }
    let takesMapping = (ProjectKeys.repeatedPairKeys + ProjectKeys.joinedPairKeys).contains(option.key.foldedKey)
    return makeObject([
      "description": description, "type": makeList(["string", "number", "array"] + (takesMapping ? ["object"] : [])),
    ])
  }

  private static func refer(to key: String, in definition: String) -> JSONValue.Member {
    JSONValue.Member(key: key, value: makeObject(["$ref": .string("#/definitions/\(definition)/properties/\(key)")]))
  }

  private static func makeObject(_ members: KeyValuePairs<String, JSONValue>) -> JSONValue {
    .object(members.map { JSONValue.Member(key: $0, value: $1) })
  }

  private static func makeList(_ strings: [String]) -> JSONValue { .array(strings.map(JSONValue.string)) }
}
