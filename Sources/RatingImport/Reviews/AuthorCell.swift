import RatingLayout

/// Tells a reviewer's name from what exports put in its place.
enum AuthorCell {
  /// A placeholder has one of these words, and otherwise only `qualifiers`. Both lists are model-written.
  private static let placeholders = makeSet(
    """
    anonymous anon anonym anonyme anónimo anônimo anonimo anoniem anonimowy аноним 匿名 匿名用户 익명 user customer client \
    guest buyer shopper reviewer member unknown deleted nutzer benutzer kunde gast utilisateur usuario usuário cliente \
    utente gebruiker klant użytkownik klient пользователь покупатель kullanıcısı kullanıcı müşteri ユーザー カスタマー 用户 사용자
    """)
  private static let qualifiers = makeSet(
    "a an the um un una ein een bir de do di d van google amazon kindle aliexpress etsy ebay facebook apple trustpilot verified certified store shop"
  )
  /// What programs write for a missing first or last name.
  private static let nullWords = makeSet("null NULL Null undefined None nan NaN N/A n/a NA -")

  /// Returns the name in `cell`, or an empty string if it has only a placeholder, an e-mail address or a phone number.
  static func clean(_ cell: String) -> String {
    let words = Redaction.removeContacts(from: cell, mark: "").split(whereSeparator: \.isWhitespace).filter { word in
      // An address with a mistyped domain still names its owner. A surname may be Null, but not a first name.
      !word.dropFirst().contains("@") && (!nullWords.contains(String(word)) || word == "Null" && !cell.hasPrefix(word))
    }
    let letters = words.joined(separator: " ").lowercased().split { !$0.isLetter }.map(String.init)
    let isPlaceholder =
      letters.allSatisfy { placeholders.contains($0) || qualifiers.contains($0) }
      && letters.contains(where: placeholders.contains)
    return letters.isEmpty || isPlaceholder ? "" : words.joined(separator: " ")
  }
}
