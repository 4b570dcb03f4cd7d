import RatingLayout
import Ratingsmith
import Testing

struct PlaceholderTests {
  @Test(arguments: [
    (
      "4.8 --count 1234 --label {=value}/{=max} {=percent} {=count} {=reviews} {=grade}",
      "4.8 --count 1234 --label 4.8/5 96% 1,234 1,234 reviews Excellent"
    ),
    ("4.3 --count 22 --locale pl --label {=value} {=reviews}", "4.3 --count 22 --locale pl --label 4,3 22 opinie"),
    ("4.999 --label {=value} {=percent}", "4.999 --label 4.9 99%"),
    ("4.256 --leading-format %.2f --label {=value}", "4.256 --leading-format %.2f --label 4.26"),
    ("4 --label {=reviews}", "4"), ("none --label Rated {=value}", "none"), ("3 --leading-format {=grade}", "3"),
    ("4 --alt {=count}", "4"), ("4 --alt {=value} stars", "4 --alt 4.0 stars"),
    ("4 --count 3 --count-format {=reviews} here", "4 --count 3 --count-format %d reviews here"),
    ("badge 4.6 --label {=grade}", "badge 4.6 --label Excellent"), ("badge 2 --label {=grade}", "badge 2 --label"),
    (
      "summary none --distribution 5:1,4:1 --title {=grade} --label {=count}",
      "summary none --distribution 5:1,4:1 --title Excellent --label 2"
    ),
    (
      "card none --aspect A:4 --aspect B:3 --title {=value} --subtitle {=reviews}",
      "card none --aspect A:4 --aspect B:3 --title 3.5"
    ),
    ("comparison none --entry {=grade}:92% --title Of {=max}", "comparison none --entry Excellent:92% --title Of 5"),
    ("review 5 --text I say {=value} --title {=grade}", "review 5 --text I say 5.0 --title Excellent"),
    ("stepper 5 --max 20 --title {=percent} --hint Up to {=max}", "stepper 5 --max 20 --title 25% --hint Up to 20"),
  ])
  func placeholderEqualsItsText(arguments: String, expected: String) throws {
    #expect(try svg(arguments) == svg(expected))
  }

  @Test(arguments: ["{=value}", "{{=value}}", "a{={=b", "{=é\u{301}"]) func escapedTextIsLiteral(text: String) throws {
    #expect(try Placeholder.fill(Placeholder.escape(text)) { _ in "x" } == text)
  }

  @Test(arguments: [
    ("4.5", "Excellent"), ("4.45", "Excellent"), ("4.44", "Very good"), ("3.95", "Very good"), ("3.5", "Good"),
    ("3.44", ""), ("none", ""), ("8.95/10", "Excellent"), ("89%", "Very good"), ("70 --max 100", "Good"),
    ("4.46 --leading-format %.2f", "Very good"), ("4.25 --grades 4.3:Great;3:Fine", "Great"),
    ("4.24 --grades 4.3:Great;3:Fine", "Fine"), ("8.6/10 --grades 9:Top;8:Next", "Next"), ("5 --grades", ""),
  ])
  func gradeFollowsTheDisplayedValue(arguments: String, expected: String) throws {
    let layout = try Worker().layouter.layout(make(arguments))
    #expect(try layout.fill("{=grade}") ?? "" == expected)
  }

  @Test(arguments: [
    ("4 --label {=valu}", #"--label: "{=valu}" is not a computed placeholder. Did you mean {=value}?"#),
    ("card 4 --title {=value", #"--title: the placeholder "{=value" is not closed"#),
    ("stepper 4 --hint {=x}", #"--hint: "{=x}""#), ("4 --grades Great", #"--grades: "Great" has no colon"#),
    ("4 --grades high:Great", #""high" is not a number"#), ("4 --grades 4:A;4:B", #""4" occurs twice"#),
    ("4 --grades 4:", "nothing after its colon"),
    ("badge 4 --style pill --grades 9:Superb", "--grades: the threshold 9 is above the maximum, 5"),
  ])
  func errorNamesTheFault(arguments: String, expected: String) {
    let message = failure { try svg(arguments) }
    #expect(message.contains(expected), "\(message)")
  }

  @Test func controlNameIsFilled() throws {
    let markup = String(
      decoding: try renderer.bytes(make("3 --style editable --label Of {=max}"), as: .html), as: UTF8.self)
    #expect(markup.contains(#"aria-label="Of 5""#) && !markup.contains("{="))
  }
}
