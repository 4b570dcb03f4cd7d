import Testing

struct JSONLayoutTests {
  @Test(arguments: [
    "{\"products\": [{\"id\": 1, \"rating\": 4},\n{\"id\": 2, \"rating\": 3}]}",
    "{\"products\": [{\"id\": 1, \"rating\": 4}\n,{\"id\": 2, \"rating\": 3}\n]}",
    "{\"id\": 1, \"rating\": 4},\n{\"id\": 2, \"rating\": 3}",
  ])
  func lineEndsDoNotChangeTheRows(text: String) throws {
    #expect(try entries(text) == entries(#"[{"id": 1, "rating": 4}, {"id": 2, "rating": 3}]"#))
  }
}
