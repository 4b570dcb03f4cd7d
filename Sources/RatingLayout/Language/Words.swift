/// The words of one language, apart from `BadgeWords`. `#` and `$` stand for the first and second number.
///
/// All translations are model-written, and no native speaker has checked them.
package final class Words: Sendable {
  /// The pattern for "12 reviews" in each plural category. A missing category falls back on `other`.
  let reviews: [Plural: String]
  /// "4.3 out of 5 stars", by the plural category of the 5.
  let stars: [Plural: String]
  /// Replaces `stars` on a scale of ten or more, in a language whose usual counting word stops at nine.
  let starsPastNine: String?
  let score: String
  /// "4.3 out of 5", for the accessible text of a rating whose unit is not a star. The default is `score`.
  let spokenScore: String
  package let noRating: String
  /// A badge's default label, and the name of a control that has no label.
  package let rating: String
  /// Under the average of a summary's aspects.
  let overall: String
  /// Beside a review whose writer is known to be a customer.
  let verified: String
  package let decrease: String
  package let increase: String
  package let value: String
  let separator: String

  private init(
    reviews: [Plural: String], stars: [Plural: String], starsPastNine: String? = nil, score: String,
    spokenScore: String? = nil, noRating: String, rating: String, overall: String, verified: String,
    stepper: (decrease: String, increase: String, value: String), separator: String = ", "
  ) {
    self.reviews = reviews
    self.stars = stars
    self.starsPastNine = starsPastNine
    self.score = score
    self.spokenScore = spokenScore ?? score
    self.noRating = noRating
    self.rating = rating
    self.overall = overall
    self.verified = verified
    (decrease, increase, value) = stepper
    self.separator = separator
  }

  static let english = Words(
    reviews: [.one: "# review", .other: "# reviews"], stars: [.one: "# out of $ star", .other: "# out of $ stars"],
    score: "# of $", spokenScore: "# out of $", noRating: "No rating", rating: "rating", overall: "Overall",
    verified: "Verified", stepper: ("Decrease", "Increase", "Value"))

  package static let byLanguage: [String: Words] = [
    "en": english,
    "de": Words(
      reviews: [.one: "# Bewertung", .other: "# Bewertungen"],
      stars: [.one: "# von $ Stern", .other: "# von $ Sternen"],
      score: "# von $", noRating: "Keine Bewertung", rating: "Bewertung", overall: "Gesamt", verified: "Verifiziert",
      stepper: ("Verringern", "Erhöhen", "Wert")),
    "fr": Words(
      reviews: [.many: "# d’avis", .other: "# avis"], stars: [.one: "# sur $ étoile", .other: "# sur $ étoiles"],
      score: "# sur $", noRating: "Aucune note", rating: "note", overall: "Note globale", verified: "Vérifié",
      stepper: ("Diminuer", "Augmenter", "Valeur")),
    "es": Words(
      reviews: [.one: "# reseña", .many: "# de reseñas", .other: "# reseñas"],
      stars: [.one: "# de $ estrella", .other: "# de $ estrellas"],
      score: "# de $", noRating: "Sin valoración", rating: "valoración", overall: "General", verified: "Verificada",
      stepper: ("Reducir", "Aumentar", "Valor")),
    "it": Words(
      reviews: [.one: "# recensione", .many: "# di recensioni", .other: "# recensioni"],
      stars: [.one: "# su $ stella", .other: "# su $ stelle"], score: "# su $", noRating: "Nessuna valutazione",
      rating: "valutazione", overall: "Complessivo", verified: "Verificata",
      stepper: ("Diminuisci", "Aumenta", "Valore")),
    "pt": Words(
      reviews: [.zero: "# avaliações", .one: "# avaliação", .many: "# de avaliações", .other: "# avaliações"],
      stars: [.one: "# de $ estrela", .other: "# de $ estrelas"],
      score: "# de $", noRating: "Sem avaliação", rating: "avaliação", overall: "Geral", verified: "Verificada",
      stepper: ("Diminuir", "Aumentar", "Valor")),
    "nl": Words(
      reviews: [.one: "# beoordeling", .other: "# beoordelingen"],
      stars: [.one: "# van $ ster", .other: "# van $ sterren"],
      score: "# van $", noRating: "Geen beoordeling", rating: "beoordeling", overall: "Totaal",
      verified: "Geverifieerd",
      stepper: ("Verlagen", "Verhogen", "Waarde")
    ),
    "pl": Words(
      reviews: [.one: "# opinia", .few: "# opinie", .other: "# opinii"],
      stars: [.one: "# z $ gwiazdki", .other: "# z $ gwiazdek"],
      score: "# z $", noRating: "Brak oceny", rating: "ocena", overall: "Ogółem", verified: "Zweryfikowana",
      stepper: ("Zmniejsz", "Zwiększ", "Wartość")),
    "ru": Words(
      reviews: [.one: "# отзыв", .few: "# отзыва", .other: "# отзывов"],
      stars: [.one: "# из $ звезды", .other: "# из $ звёзд"],
      score: "# из $", noRating: "Нет оценки", rating: "рейтинг", overall: "Общая оценка", verified: "Подтверждён",
      stepper: ("Уменьшить", "Увеличить", "Значение")),
    "tr": Words(
      reviews: [.other: "# değerlendirme"], stars: [.other: "$ üzerinden # yıldız"],
      score: "$ üzerinden #", noRating: "Puan yok", rating: "puan", overall: "Genel", verified: "Doğrulandı",
      stepper: ("Azalt", "Artır", "Değer")),
    "ar": Words(
      reviews: [.one: "مراجعة واحدة", .two: "مراجعتان", .few: "# مراجعات", .other: "# مراجعة"],
      stars: [.few: "# من $ نجوم", .other: "# من $ نجمة"],
      score: "# من $", noRating: "لا يوجد تقييم", rating: "التقييم", overall: "الإجمالي", verified: "موثَّقة",
      stepper: ("إنقاص", "زيادة", "القيمة"),
      separator: "، "),
    "he": Words(
      reviews: [.one: "ביקורת אחת", .other: "# ביקורות"], stars: [.other: "# מתוך $ כוכבים"],
      score: "# מתוך $", noRating: "אין דירוג", rating: "דירוג", overall: "ציון כולל", verified: "מאומתת",
      stepper: ("הקטנה", "הגדלה", "ערך")),
    "hi": Words(
      reviews: [.one: "# समीक्षा", .other: "# समीक्षाएँ"], stars: [.other: "$ में से # स्टार"],
      score: "$ में से #", noRating: "कोई रेटिंग नहीं", rating: "रेटिंग", overall: "कुल मिलाकर", verified: "सत्यापित",
      stepper: ("घटाएँ", "बढ़ाएँ", "मान")),
    "ja": Words(
      reviews: [.other: "#件のレビュー"], stars: [.other: "$つ星のうち#"], starsPastNine: "$点満点中#",
      score: "$点中#", noRating: "評価なし", rating: "評価", overall: "総合", verified: "確認済み", stepper: ("減らす", "増やす", "値"),
      separator: "、"),
    "ko": Words(
      reviews: [.other: "리뷰 #개"], stars: [.other: "별 $개 중 #개"],
      score: "$점 중 #점", noRating: "평점 없음", rating: "평점", overall: "종합", verified: "인증됨", stepper: ("줄이기", "늘리기", "값")),
    "zh": Words(
      reviews: [.other: "#条评价"], stars: [.other: "#星（满分$星）"],
      score: "#分（满分$分）", noRating: "暂无评分", rating: "评分", overall: "综合", verified: "已验证", stepper: ("减少", "增加", "数值"),
      separator: "，"),
    "zh-Hant": Words(
      reviews: [.other: "#則評論"], stars: [.other: "#顆星（滿分$顆星）"],
      score: "#分（滿分$分）", noRating: "尚無評分", rating: "評分", overall: "綜合", verified: "已驗證", stepper: ("減少", "增加", "數值"),
      separator: "，"),
  ]
}
