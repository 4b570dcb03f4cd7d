import RatingSystem
import Testing

@testable import RatingImport

/// YAML, XML and JSON-LD in HTML, which are read as JSON is.
struct MarkupFormatTests {
  static let documents = [
    "a YAML list": "# Ratings\n- id: a\n  rating: 4.5\n  votes: 1234\n- id: b\n  rating: '3'\n  votes: 7\n",
    "YAML under a key, with markers":
      "%YAML 1.1\n---\nshop: x\nitems:\n- {id: a, rating: 4.5, votes: 1234}\n- id: b\n  rating: 3\n  votes: 7\n...\n",
    "YAML by key": "a:\r\n  rating: 4,5\r\n  votes: 1234\r\nb:\r\n  rating: 3\r\n  votes: 7\r\n",
    "YAML documents": "---\nid: a\nrating: 4.5\nvotes: 1234\n---\nid: b\nrating: 3\nvotes: 7\n",
    "YAML with a merge key": "- &base {id: a, rating: 4.5, votes: 1234}\n- {id: b, votes: 7, <<: *base, rating: 3}\n",
    "XML elements":
      "\n<?xml version='1.0'?><shop><item><id>a</id><rating>4.5</rating><votes>1234</votes></item>\n<item><id><![CDATA[b]]></id><rating> 3 </rating><votes>7</votes></item></shop>",
    "XML attributes":
      #"<shop date="x"><item id="a" rating="4.5" votes="1234"/><item id="b" rating="3" votes="7"/></shop>"#,
    "XML with namespaces":
      #"<rss xmlns:g="urn:x"><channel><title>x</title><item><g:id>a</g:id><g:rating count="1234">4.5</g:rating></item><item><g:id>b</g:id><g:rating count="7">3</g:rating></item></channel></rss>"#,
    "JSON-LD in several scripts": """
    <!DOCTYPE html><title>x</title><script>var a = "</div>"</script>
    <script type="application/ld+json">{"@type":"WebSite","name":"w"}</script>
    <script type='application/ld+json'>[{"@type":"Product","sku":"a","description":"<p>x</p>
    y","aggregateRating":{"ratingValue":"4.5","reviewCount":1234}}]</script>
    <SCRIPT TYPE="application/ld+json">{"@graph":[{"@type":"Product","sku":"b","aggregateRating":{"ratingValue":3,"reviewCount":7}}]}</SCRIPT>
    """,
  ]

  @Test(arguments: documents.keys.sorted()) func everyDocumentReadsAlike(name: String) throws {
    #expect(try entries(Self.documents[name] ?? "") == ["a 4.5 1234", "b 3 7"])
  }

  @Test(arguments: [
    TableCase(
      "one review in one product and two in another",
      "<shop><product><sku>a</sku><reviews><review><stars>5</stars></review></reviews></product><product><sku>b</sku><reviews><review><stars>2</stars></review><review><stars>1</stars></review></reviews></product></shop>",
      gives: "a 5 1", "b 1.5 2"),
    TableCase(
      "an empty value overrides a merged one",
      "- &a {text: x, rating: 5, approved: yes}\n- {<<: *a, text: y, approved: }\n", gives: "1 5 -"),
    TableCase("an id with leading zeros", "- {id: 007, rating: 4.3}\n", gives: "007 4.3 -"),
    TableCase(
      "titles with colons above CSV", "Report: ratings\nDate: today\nid,rating,votes\na,4,2\nb,3,1\n", gives: "a 4 2",
      "b 3 1"),
    TableCase("a single rating", "<rating>4</rating>", gives: "1 4 -"),
  ])
  func recordsThatNeedCare(table: TableCase) throws { try expectEntries(table) }

  @Test func xmlIsDecodedAsDeclared() throws {
    let bytes =
      Array("<?xml version='1.0' encoding='ISO-8859-1'?><r><name>Caf".utf8) + [0xE9]
      + "</name><rating>4</rating></r>".utf8
    #expect(try RatingTable.load(InputFile(bytes: bytes, name: "t"), query: query([])).entry(at: 0).title == "Café")
  }

  private static let aliasBomb =
    "a0: &a0 [x, x]\n" + (1...40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]\n" }.joined()
  private static let entityBomb =
    #"<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e0 "x">"#
    + (1...30).map { #"<!ENTITY e\#($0) "&e\#($0 - 1);&e\#($0 - 1);">"# }.joined() + "]><r><rating>&e30;</rating></r>"

  @Test(
    .timeLimit(.minutes(1)),
    arguments: [
      TableCase("YAML aliases", aliasBomb, gives: "aliases expand", "line "),
      TableCase("a recursive alias", "a: &a [*a]\n", gives: "has no anchor"),
      TableCase("deep YAML", "a: " + String(repeating: "[", count: 200_000), gives: "64 deep"),
      TableCase("YAML syntax", "- rating: 4\n  name: 'x\n", gives: "line 3: the text is not valid YAML"),
      TableCase(
        "a forgotten dash", "- name: a\n  rating: 4\n  name: b\n  rating: 2\n", gives: #"the key "name" twice"#),
      TableCase("XML entities", entityBomb, gives: "entities are not expanded"),
      TableCase(
        "an external entity",
        #"<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e SYSTEM "missing.txt">]><r><rating>&e;</rating></r>"#,
        gives: "entities are not expanded"),
      TableCase("deep XML", "<?xml version='1.0'?>" + String(repeating: "<a>", count: 200_000), gives: "32 deep"),
      TableCase("truncated XML", "<shop><item><rating>4</rating></item><item><rat", gives: "not valid XML"),
      TableCase("a page without JSON-LD", "<html><body>Log in</body></html>", gives: "HTML page without JSON-LD"),
      TableCase(
        "deep JSON-LD",
        "<html><script type='application/ld+json'>" + String(repeating: "[", count: 200_000) + "</script>",
        gives: "JSON-LD script 1", "64 deep"),
    ])
  func errorNamesCause(table: TableCase) { expectStop(table) }

  @Test(arguments: 1...14) func unpairedSurrogateIsReplacedInChunksOfAnySize(chunkSize: Int) throws {
    let json = Array(#"["a\ud83d b","\ud83d\u00e9","\uD83D\uDE00","\ude00\ud83d","\\ud83d","\ud83d\n"]"#.utf8)
    let reader = try JSONReader()
    var strings: [String] = []
    for start in stride(from: 0, to: json.count, by: chunkSize) {
      try json[start...].prefix(chunkSize).withUnsafeBytes { chunk in
        try reader.read(chunk, isLast: start + chunkSize >= json.count) {
          if case .string(let bytes) = $0 { strings.append(String(decoding: bytes, as: UTF8.self)) }
        }
      }
    }
    #expect(strings == ["a\u{FFFD} b", "\u{FFFD}é", "😀", "\u{FFFD}\u{FFFD}", #"\ud83d"#, "\u{FFFD}\n"])
  }
}
