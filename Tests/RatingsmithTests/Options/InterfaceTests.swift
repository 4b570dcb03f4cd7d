import RatingBatch
import RatingLayout
import Synchronization
import Testing

struct InterfaceTests {
  @Test(arguments: [
    (Interface.commandLine(command: nil), #"Add --max 10 --value '{it'\''s}', or --clamp, to "a --b"."#),
    (.query, #"Add max=10&value={it's}, or clamp, to "a --b"."#),
    (.optionDictionary, #"Add "max": "10", "value": "{it's}", or "clamp", to "a --b"."#),
  ])
  func eachInterfaceSpellsAHintsOptions(interface: Interface, expected: String) {
    let hint: Hint =
      "Add \(options: [("max", "10"), ("value", "{it's}")]), or \(option: "clamp"), to \("a --b".quoted)."
    #expect(hint.text(for: interface) == expected)
  }

  @Test func aRendererNamesProperties() throws {
    var rating = Rating(4)
    rating.itemCount = 5_000
    let error = try #require(throws: RatingsmithError.self) { try renderer.svg(rating) }
    #expect(error.option == "items" && error.description.hasPrefix("itemCount: "))
    #expect(!error.description.contains("--") && error.hint?.contains("--") != true)
  }

  @Test func aKitNamesKeys() throws {
    let misspelt = try #require(throws: RatingsmithError.self) { try Kit(to: "out", options: ["colour": "red"]) }
    #expect(misspelt.hint == #"Did you mean "on-color"?"#)
    let unknown = try #require(throws: RatingsmithError.self) { try Kit(to: "out", options: ["zzzzzz": "1"]) }
    #expect(!unknown.description.contains("--"))
  }

  @Test func aBatchNamesKeysInErrorsAndNotes() throws {
    try withFiles(["t.csv": "id,rating,votes\na,4,1\nb,-1,2\nc,3,5\n"]) { folder in
      let errors = Mutex<[String]>([])
      let batch = try Batch("\(folder)/t.csv", to: "\(folder)/out", options: ["max": "5"])
      let report = try batch.run(onRowError: { error in errors.withLock { $0.append(error.description) } })
      let said = (report.notes + errors.withLock { $0 }).joined()
      #expect(said.contains(#""show-count""#) && said.contains(#""clamp""#) && !said.contains("--"))
    }
  }
}
