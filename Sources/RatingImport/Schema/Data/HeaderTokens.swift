/// The language-independent class of a word in a header.
enum Token: String, Sendable {
  case rating, ratings, star, score, rate, average, overall, total, value, scale, max, percent, histogram
  case review, reviews, comment, votes, count, helpful, verified, purchase
  case product, place, id, key, sku, handle, slug, barcode, url, parent, variant, name, title
  case user, reviewer, author, nickname, email, first, surname, text, heading, `public`, date, created
  /// One side of what is rated, such as the location.
  case aspect
  /// A number that is neither a rating nor a count of ratings.
  case otherMeasure
  /// The owner of a rating or a name that is not the row's, such as a seller.
  case otherParty
  /// The owner of a personal rating, as in "My Rating".
  case personal
  /// A property that many products or reviews share, or that identifies a transaction.
  case attribute
  /// Prose that describes a product.
  case description
  case reply, picture, number
}

/// The words of headers, by token. The lists are model-written.
enum HeaderTokens {
  private static let wordsByToken: [Token: String] = [
    .rating: """
    rating bewertung bewertungs note évaluation valoración valoracion calificación calificacion puntuación puntuacion \
    valutazione voto avaliação avaliacao nota beoordeling waardering ocena рейтинг оценка puan betyg 評価 评分 評分 평점 \
    별점 التقييم تقييم דירוג रेटिंग
    """,
    .ratings: "ratings bewertungen calificaciones valoraciones valutazioni avaliações beoordelingen évaluations",
    .star: """
    star stars stern sterne étoile étoiles etoiles estrella estrellas stella stelle estrela estrelas ster sterren \
    gwiazdki yıldız
    """,
    .score: "score scores puntaje punteggio pontuação skor", .rate: "rate grade",
    .average: "average avg mean aggregate moyenne media média promedio durchschnitt gemiddelde średnia ortalama",
    .overall: "overall general geral générale gesamt", .total: "total", .value: "value", .scale: "out scale",
    .max: "max maximum", .percent: "percent percentage pct share ratio", .histogram: "histogram distribution breakdown",
    .review:
      "review rezension evaluation testimonial testimonials reseña resena recensione recensie recenzja отзыв レビュー 리뷰",
    .reviews: "reviews rezensionen avis reseñas resenas opiniones recensioni recensies opinie отзывы レビュー数 评论数",
    .comment: """
    comment comments feedback kommentar commentaire comentario comentário commento opinión opinion opmerking komentarz \
    opinia комментарий yorum تعليق ביקורת समीक्षा コメント 评论 評論 댓글
    """,
    .votes: "vote votes rated raters voters reviewers votos stimmen",
    .count: "count counts num number no nr nb n cnt anzahl número numero cantidad aantal liczba",
    .helpful: "helpful helpfulness unhelpful useful funny up down likes thumbs upvotes downvotes",
    .verified: "verified verifiziert vérifié verificado verificada verificato", .purchase: "purchase",
    .product: """
    product item app application package movie film book game business place listing hotel restaurant course recipe \
    song album produkt artikel buch produit livre producto película pelicula libro restaurante produto filme livro \
    prodotto товар ürün منتج المنتج מוצר उत्पाद 商品 产品 產品 상품 제품
    """,
    .place: "store shop company branch airline firm employer clinic venue",
    .id: "id uuid uid", .key: "key", .sku: "sku asin tconst artikelnummer", .handle: "handle", .slug: "slug",
    .barcode: "ean gtin upc isbn barcode", .url: "url link permalink uri", .parent: "parent", .variant: "variant",
    .name: "name nom nombre nome naam nazwa imię имя название isim adı اسم الاسم שם नाम 名前 名称 姓名 이름",
    .title: "title titel titre título titulo titolo tytuł заголовок başlık タイトル 标题 標題 제목",
    .user: """
    user users username customer consumer buyer shopper guest critic client member patient student traveler traveller \
    visitor kunde kunden benutzer nutzer utilisateur cliente usuario usuário utente klant gebruiker klient użytkownik \
    пользователь клиент kullanıcı müşteri 用户 用戶 ユーザー 사용자 고객
    """,
    .reviewer: "reviewer rater respondent rezensent bewerter 投稿者 작성자",
    .author: "author authors writer autor auteur autore автор yazar 作者",
    .nickname: "nickname nick pseudo 昵称 ニックネーム 닉네임",
    .email: "email mail correo phone telephone mobile", .first: "first vorname prénom",
    .surname: "surname nachname apellido apellidos cognome sobrenome achternaam",
    .text: "body text content message quote texte texto testo tekst inhalt contenu contenido текст 本文 内容 內容 내용",
    .heading: "heading headline summary subject", .public: "public",
    .date: "date time timestamp at on datum fecha дата tarih 日付 日期 날짜",
    .created: "created creation posted submitted submission submit added published",
    .aspect: """
    cleanliness clean comfort location service services staff room rooms food taste ambience ambiance atmosphere price \
    money quality delivery shipping communication accuracy checkin sleep facilities wifi breakfast fit size design \
    story acting culture salary benefits management balance difficulty ease support class
    """,
    .otherMeasure: """
    age mpaa esrb maturity energy best worst min minimum type color colour rank ranking percentile position std stdev \
    stddev sd dev deviation var variance spread range iqr error se stderr ci diff difference delta change sum weight \
    search relevance relevancy similarity match sentiment confidence popularity spam positive negative per year month \
    label word words allow allows allowed enable enabled accept accepts has hide length
    """,
    .otherParty: "seller vendor merchant brand host owner supplier old previous prev former",
    .personal: "my your personal",
    .attribute: """
    order booking reservation transaction invoice reference ticket session category group device version language \
    country city address genre genres tags
    """,
    .description: """
    description descriptions desc overview synopsis plot about details features ingredients categories cast directors \
    beschreibung descripción descripcion descrizione descrição
    """,
    .reply: "reply replies replied response responses answer antwort réponse respuesta",
    .picture: "photo photos image images img picture pictures video videos avatar thumbnail",
    .number: "zero one two three four five",
  ]

  /// Pairs of words whose meaning is not that of their parts, with the words that replace them.
  static let phrases: [String: String] = [
    "value rating": "quality rating", "hotel stars": "class star", "hotel star": "class star",
    "best rating": "rating out", "all time": "alltime", "package name": "product id", "post id": "postid",
    "display name": "name", "full name": "name", "screen name": "nickname", "profile name": "user name",
    "last name": "surname", "family name": "surname", "nick name": "nickname", "full text": "text", "e mail": "email",
    "external id": "id", "shopify product": "product", "verified buyer": "verified purchase",
    "verified owner": "verified purchase", "item reviewed": "product", "product code": "product id",
    "item code": "product id", "product number": "product id", "item number": "product id", "item no": "product id",
    "nombre avis": "count reviews", "nombre votes": "count votes", "nombre notes": "count ratings",
    "nombre évaluations": "count ratings", "text reviews": "words reviews",
  ]

  /// Words that are dropped from a header.
  static let fillers = makeSet("of the de del du do da d di la le is im utc gmt")
  /// Words that are dropped from the keys before the last one of a nested header.
  static let containers = makeSet(
    "about data source result attributes fields properties node main entity meta attribution")
  /// The keys of lists that only supplement a rated record.
  static let auxiliaryLists = makeSet(
    "distribution histogram breakdown similar related variants variations recommendations recommended")

  static let tokensByWord: [String: Token] = wordsByToken.reduce(into: [:]) { tokens, entry in
    for word in makeSet(entry.value) { tokens[word] = entry.key }
  }

  /// The words at which a header without separators, such as `averagerating`, is split.
  static let compoundParts: Set<String> = Set(
    tokensByWord.filter { $0.key.utf8.count > 2 && ![.aspect, .number, .description].contains($0.value) }.keys
  ).union(["id", "of", "last", "full", "display"]).union(StatusWords.neutralHeaders).subtracting(["has", "age", "per"])
}

/// Returns the words of a space-separated list.
func makeSet(_ words: String) -> Set<String> { Set(words.split(separator: " ").map(String.init)) }
