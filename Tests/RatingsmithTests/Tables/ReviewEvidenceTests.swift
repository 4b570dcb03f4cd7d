import RatingOptions
import RatingSystem
import Testing

@testable import RatingImport

/// Whether rows are reviews or products, and what follows from that for keys, counts, zeros and statuses.
struct ReviewEvidenceTests {
  @Test(arguments: [
    TableCase("reviews that agree by chance", "sku,user,rating,score\nk,A,5,1\nk,B,5,2\n", gives: "k 5 2"),
    TableCase(
      "one's own rating beside everyone's votes", "Title,Your Rating,Site Rating,Num Votes\na,4,3.8,900\n",
      "value={Your Rating}", gives: "a 4 -"),
    TableCase("products with an owner", "name,rating,votes,user_id\na,4.5,70,1\nb,3,8,2\n", gives: "a 4.5 70", "b 3 8"),
    TableCase(
      "products with a date", "name,rating,user_ratings_total,review_date\na,4,70,2026-01-01\n", gives: "a 4 70"),
    TableCase("books with an author", "title,author,rating,votes\na,X,4,70\nb,X,3,8\n", gives: "a 4 70", "b 3 8"),
    TableCase("a review's zero beside a blank", "sku,user,rating\nk,A,4\nk,B,0\nk,C,\n", gives: "k 4 1"),
    TableCase("a review's zero on request", "sku,user,rating\nk,A,4\nk,B,0\nk,C,\n", "zero=rated", gives: "k 2 2"),
  ])
  func valuesAndCounts(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase(
      "a barcode of 0", "id,name,ean,rating\n1,Fan,0,4.5\n2,Jug,0,2\n3,Pot,,3\n", gives: "1 4.5 -", "2 2 -", "3 3 -"),
    TableCase(
      "an unrated row under a blank key", "name,sku,rating\nFan,TBD,4\nJug,TBD,\n", gives: "Fan 4 -", "Jug none -"),
    TableCase("a dash for a key", "sku,rating\n-,4\n-,2\n", gives: "1 4 -", "2 2 -"),
    TableCase("ids that count from 0", "item_id,rating\n0,4\n0,2\n1,5\n", gives: "0 3 2", "1 5 1"),
    TableCase("a shared barcode", "id,name,ean,rating\n1,Fan,77,4\n2,Jug,77,2\n", gives: "1 4 -", "2 2 -"),
    TableCase("a shared code, once unrated", "id,name,sku,rating\n1,Fan,k,4\n2,Jug,k,\n", gives: "k 4 -"),
    TableCase("numbered reviews", "id,sku,name,rating\n1,k,Fan,4\n2,k,Fan,2\n", gives: "k 3 2"),
    TableCase("a genre's films", "genre_id,movie,year,rating\n7,A,1999,4\n7,B,2004,2\n", gives: "A 4 -", "B 2 -"),
    TableCase("an artist's songs", "artist_id,song,rating\n7,A,4\n7,B,2\n", gives: "A 4 -", "B 2 -"),
    TableCase(
      "a copied product", "sku,rating,status\nk,4.3,active\nk,4.3,active\nm,4,draft\n", gives: "k 4.3 -", "k-2 4.3 -",
      "m 4 -"),
    TableCase("equal reviews", "sku,rating\nk,5\nk,5\n", gives: "k 5 2"),
    TableCase(
      "a damaged barcode that is not used", "id,name,ean,rating\n1,Fan,5.90123E+12,4\n2,Jug,5.90123E+12,2\n",
      gives: "1 4 -", "2 2 -"),
    TableCase("an id that comes first", "id_review,id_product,rating\n1,7,4\n2,7,2\n", gives: "7 3 2"),
    TableCase("a product's address", "product_url,rating\nshop/fan,4\nshop/fan,2\n", gives: "shop-fan 3 2"),
  ])
  func keys(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase(
      "Spanish",
      "Nombre del producto,Nombre del cliente,Título,Comentario,Estrellas,Estado\nTaza,A,Bien,x,4,publicada\nTaza,B,Mal,y,1,oculta\n",
      gives: "Taza 4 1"),
    TableCase(
      "French", "Nom du produit,Client,Note,Commentaire,Statut\nBol,A,4,x,publié\nBol,B,1,y,masqué\n", gives: "Bol 4 1"),
    TableCase("Italian", "prodotto,utente,voto,stato\nVaso,A,4,pubblicata\nVaso,B,1,in attesa\n", gives: "Vaso 4 1"),
    TableCase("Portuguese", "usuario_id,filme_id,nota\n1,7,4\n2,7,2\n1,8,5\n", gives: "7 3 2", "8 5 1"),
    TableCase("no accents", "id_usuario,id_pelicula,calificacion\n1,7,4\n2,7,2\n", gives: "7 3 2"),
  ])
  func writersAndHiddenReviewsAreKnownInOtherLanguages(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: ["Title", "Titel", "Titre", "Título", "Titolo"])
  func aTitleIsTheHeadingAndNeverTheWriter(header: String) throws {
    let text = "sku,\(header),comment,rating\nk,Good,x,4\nk,Poor,y,1\n"
    let plan = try Inspection(table(text, ["kind=review"])).options
    #expect(plan.asFlags.contains("--title '{\(header)}' --author ''"))
  }

  @Test func aCopiedProductMayComeLate() throws {
    let text = "sku,rating\n" + (1...1_200).map { "p\($0),4.3\n" }.joined() + "p1100,4.3\n"
    #expect(try entries(text).suffix(2) == ["p1200 4.3 -", "p1100-2 4.3 -"])
  }

  @Test(arguments: [
    TableCase(
      "a reply that is not public",
      "Review ID,Product ID,Review Score,Review Status,Comment Public\n1,k,4,Published,FALSE\n2,k,2,Published,\n",
      gives: "k 3 2"),
    TableCase("a review that is called a comment", "sku,rating,comment_approved\nk,4,1\nk,2,0\n", gives: "k 4 1"),
    TableCase(
      "more words for withheld",
      "sku,rating,status\nk,4,live\nk,1,flagged\nk,1,reported\nk,1,Not yet published\nk,1,Awaiting review\nk,1,suspended\nk,1,abgelehnt\n",
      gives: "k 4 1"),
    TableCase(
      "a date of deletion", "sku,rating,deleted_at\nk,4,\nk,1,2026-02-03\nk,2,NULL\nk,3,0000-00-00\n", gives: "k 3 3"),
    TableCase("a year", "sku,rating,date\nk,4,2026-01-01\nk,1,2025-12-31\n", "where=date>=2026", gives: "k 4 1"),
  ])
  func rowsThatAreLeftOut(table: TableCase) throws { try expectEntries(table) }

  @Test(arguments: [
    TableCase("one code for two products", "sku,product_name,rating\nk,Fan,4\nk,Jug,2\n", gives: "--no-group-by"),
    TableCase("reviewers or products", "wine_id,taster,rating\n7,A,4\n7,B,2\n", gives: "--group-by"),
    TableCase(
      "a damaged key of reviews", "id,ean,reviewer,rating\n1,5.90123E+12,A,4\n2,5.90123E+12,B,2\n", gives: "destroyed"),
    TableCase(
      "a filter that can read no row", "id,rating,date\na,4,3 May\nb,2,\n", "where=date>=2026",
      gives: "cannot be compared"),
  ])
  func doubtStopsWithItsCause(table: TableCase) { expectStop(table) }

  @Test(arguments: [
    TableCase("a preset", "Package Name,Reviewer Language,Star Rating\nx,en,4\n", gives: "preset play-console"),
    TableCase(
      "an ignored status", "sku,rating,body,state\nk,4,x,spam\n", "status=",
      gives: #"warning: --status '' ignores column "state""#),
    TableCase("zeros", "sku,user,rating\nk,A,4\nk,B,0\nk,C,\n", gives: "took 1 zero for unrated"),
  ])
  func theSummarySaysWhatWasAssumed(example: TableCase) throws {
    #expect(
      try table(example.text, example.options).notes.contains {
        $0.text(for: .commandLine(command: nil)).contains(example.expected[0])
      })
  }

  @Test(arguments: [
    TableCase("products with whole averages", "name,rating,reviews\na,4.0,60\nb,2.0,5\n", gives: "none"),
    TableCase("the same under an unknown header", "winery,rating,reviews\na,4,60\nb,2,5\n", gives: "none"),
    TableCase("levels of each product", "sku,stars,count\na,4,60\na,2,5\nb,4,1\nb,1,3\n", gives: "[3, 5, 0, 61, 0]"),
  ])
  func onlyAHistogramsCountsMakeADistribution(example: TableCase) throws {
    let distribution = try table(example.text, ["total"]).entry(at: 0).value.distribution
    #expect([distribution?.levels.map(\.count).description ?? "none"] == example.expected)
  }
}
