import Testing

/// Tables with several readings stop, and the right reading is among the suggestions.
struct SuggestionTests {
  @Test(arguments: [
    TableCase("a score beside a qualified rating", "id,score,critic rating\na,1,4\n", gives: "a 4 -"),
    TableCase("a cell beside the table", "id,rating,,Average rating\na,5,,4\nb,3\n", gives: "a 5 -", "b 3 -"),
    TableCase("the same in every row", "id,rating,scale\na,3,10\nb,8,10\n", gives: "a 3/10 -", "b 8/10 -"),
    TableCase("bare beside named", "id,rating\na,8.6/10\nb,7\nc,4\n", gives: "a 8.6/10 -", "b 7/10 -", "c 4/10 -"),
    TableCase(
      "votes for a review", "sku,rating,posted,votes\nk,5,2026-02-01,9\nk,2,2026-02-01,0\n", gives: "k 3.5 2"),
    TableCase(
      "a product's total beside each review", "shop,total_reviews,stars,text\nA,90,5,Fine\nA,90,2,Poor\n",
      gives: "A 3.5 2"),
    TableCase("other words for curation", "sku,rating,curated\na,5,ok\na,4,not-yet\na,1,pending\n", gives: "a 4.5 2"),
    TableCase("rows with counts are not grouped", "sku,rating,votes\na,5,3\na,1,1\n", gives: "a 5 3", "a-2 1 1"),
    TableCase("a repeat that says it is unrated", "sku,rating,votes\na,nan,\na,4,9\n", gives: "a none -", "a-2 4 9"),
    TableCase(
      "films that share a title", "title,rating\nDune,4\nDune,3\nEmma,2\n", gives: "Dune 4 -", "Dune-2 3 -", "Emma 2 -"),
    TableCase("a title in most rows", "title,rating\nDune,4\nDune,3\nDune,2\n", gives: "Dune 3 3"),
    TableCase("never a reviewer's id", "user_id,order_id,rating\n1,1,4\n1,1,3\n", gives: "1 4 -", "2 3 -"),
    TableCase("an unknown thing's id", "id,user_id,wine_id,rating\n1,1,a,4\n2,2,a,3\n", gives: "a 3.5 2"),
    TableCase("a repeated product rating", "sku,reviewer_rating,product_rating\nk,4,4\nk,1,4\n", gives: "k 2.5 2"),
    TableCase("a repeated bare rating", "sku,rating,reviews,review_rating\nk,4.2,9,4\nk,4.2,9,1\n", gives: "k 2.5 2"),
    TableCase("votes beside comments", "sku,rating,comment,votes\nk,4,x,1\nk,1,y,25\n", gives: "k 2.5 2"),
    TableCase(
      "votes beside comments, with no key", "rating,comment,votes\n4,x,1\n1,y,25\n", "total", gives: "total 2.5 2"),
    TableCase(
      "Apple's votes", "author.name.label,im:rating.label,im:voteSum.label,im:voteCount.label\nA,4,1,2\nB,1,0,7\n",
      "total", gives: "total 2.5 2"),
    TableCase("a repeated total", "sku,reviewer,rating,review_count\nk,A,4,90\nk,B,1,90\n", gives: "k 2.5 2"),
    TableCase(
      "a repeated total under the user's key", "branch,reviewer,rating,total_reviews\nk,A,4,90\nk,B,1,90\n",
      "group-by={branch}", gives: "k 2.5 2"),
    TableCase(
      "numbered reviews in half stars", "id,user,rating,votes\n1,A,4.5,70\n2,B,1.5,8\n", "total", gives: "total 3 2"),
    TableCase("a customer's id in German", "Kunden-ID,Sterne,Kommentar\n77,4,x\n77,2,y\n", gives: "1 4 -", "2 2 -"),
    TableCase("a client's id", "client_id,rating\n77,4\n77,2\n", gives: "1 4 -", "2 2 -"),
    TableCase(
      "a shared code and averages", "id,sku,name,rating\n1,k,Fan,4.5\n2,k,Jug,2\n", gives: "k 4.5 -", "k-2 2 -"),
    TableCase(
      "an average and its total in every row", "sku,reviewer,rating,review_count\nk,A,4.2,90\nk,B,4.2,90\n",
      gives: "k 4.2 90"),
    TableCase("reviews beside a count", "sku,reviewer,rating,review_count\na,A,4,90\na,B,1,7\n", gives: "a 2.5 2"),
    TableCase(
      "a count that is the writer's", "sku,reviewer,review_count,rating\na,A,120,1\na,B,1,5\n", "group-by={sku}",
      gives: "a 3 2"),
    TableCase("headings of reviews", "product_id,title,rating\n7,Good,4\n7,Poor,2\n", gives: "7 3 2"),
    TableCase("a maker's unknown things", "winery_id,wine,rating\n7,A,4.2\n7,B,2\n", gives: "7 4.2 -", "7-2 2 -"),
    TableCase(
      "an unknown id beside review text", "Dress ID,Title,Review Text,Rating\n7,A,x,4\n7,B,y,2\n", gives: "7 3 2"),
    TableCase("a repeated average", "sku,author,rating,average_rating\nk,A,4,4.2\nk,B,1,4.2\n", gives: "k 2.5 2"),
    TableCase(
      "lists by product", #"{"cup":[{"stars":5},{"stars":4}],"pot":[{"stars":2}]}"#, gives: "cup 4.5 2", "pot 2 1"),
    TableCase(
      "many zeros beside half a star", "id,rating\na,0.5\nb,0\nc,0\nd,4\n", gives: "a 0.5 -", "b none -", "c none -",
      "d 4 -"),
    TableCase("a header from pandas", ",0\n0,2\n500,4\n", gives: "1 2 -", "2 4 -"),
    TableCase("headers in another language", "isim,derece\nA,4\nB,2\n", gives: "A 4 -", "B 2 -"),
    TableCase("a rating glued to a word", "id,rating\na,Overall5\nb,Overall3\n", gives: "a 5 -", "b 3 -"),
    TableCase("a class or a score", "name,stars,score,reviews\nA,3,8.1,9\nB,4,7.3,8\n", gives: "A 8.1 9", "B 7.3 8"),
    TableCase(
      "a buyer's id", "buyer_id,tea,rating,comment\n1,Green,5,x\n1,Black,1,y\n2,Green,4,z\n", gives: "Green 4.5 2",
      "Black 1 1"),
    TableCase("a product's id", "id,rating,body\n7,5,Good\n7,5,Great\n8,1,Poor\n", gives: "7 5 2", "8 1 1"),
    TableCase(
      "a key that most rows lack", "sku,product,rating,body\n,Cup,5,x\n,Cup,4,y\nP1,Pot,1,z\n", gives: "Cup 4.5 2",
      "Pot 1 1"),
    TableCase("handles of people", "handle,rating,body\n@ida,5,x\n@bo,4,y\n", gives: "total 4.5 2"),
    TableCase(
      "copies under the user's key", "branch,rating,votes\nk,4.2,90\nk,4.2,90\n", "group-by={branch}", gives: "k 4.2 90"
    ),
    TableCase("a state of the union", "sku,rating,body,state\nk,4,x,Ohio\nk,2,y,Utah\n", gives: "k 3 2"),
    TableCase(
      "several unusual scales", "id,rating\na,3/4\nb,2/4\nc,5/6\nd,1/6\n", gives: "a 3/4 -", "b 2/4 -", "c 5/6 -",
      "d 1/6 -"),
  ])
  func rightReadingIsSuggested(table: TableCase) { expectSuggestion(table) }

  @Test func suggestionShowsSampleCell() {
    let message = failure { try table("critic rating,user rating\n3.5,1\n") }
    #expect(message.contains(#"--value '{critic rating}'   such as "3.5""#))
  }

  @Test func personIsNeverSuggestedAsGroup() {
    #expect(listSuggestions("user_id,rating\nu1,4\nu1,2\nu2,5\n") == [["total=true"], ["no-group-by=true"]])
  }
}
