/// The grades and the captions of website badges, in one language. `#` stands for the number of reviews.
///
/// All translations are model-written, and no native speaker has checked them.
package struct BadgeWords: Sendable {
  /// "Excellent", "Very good" and "Good".
  let grades: [String]
  /// The default label.
  let customerRating: String
  /// "Based on 12 reviews" in each plural category. A missing category falls back on `other`.
  let basedOn: [Plural: String]

  static let english = BadgeWords(
    grades: ["Excellent", "Very good", "Good"], customerRating: "Customer rating",
    basedOn: [.one: "Based on # review", .other: "Based on # reviews"])

  package static let byLanguage: [String: BadgeWords] = [
    "en": english,
    "de": BadgeWords(
      grades: ["Hervorragend", "Sehr gut", "Gut"], customerRating: "Kundenbewertung",
      basedOn: [.one: "Basierend auf # Bewertung", .other: "Basierend auf # Bewertungen"]),
    "fr": BadgeWords(
      grades: ["Excellent", "Très bien", "Bien"], customerRating: "Note des clients",
      basedOn: [.many: "Sur la base de # d’avis", .other: "Sur la base de # avis"]),
    "es": BadgeWords(
      grades: ["Excelente", "Muy bueno", "Bueno"], customerRating: "Valoración de clientes",
      basedOn: [.one: "Basado en # reseña", .many: "Basado en # de reseñas", .other: "Basado en # reseñas"]),
    "it": BadgeWords(
      grades: ["Eccellente", "Molto buono", "Buono"], customerRating: "Valutazione dei clienti",
      basedOn: [.one: "Basato su # recensione", .many: "Basato su # di recensioni", .other: "Basato su # recensioni"]),
    "pt": BadgeWords(
      grades: ["Excelente", "Muito bom", "Bom"], customerRating: "Avaliação dos clientes",
      basedOn: [
        .zero: "Com base em # avaliações", .one: "Com base em # avaliação", .many: "Com base em # de avaliações",
        .other: "Com base em # avaliações",
      ]),
    "nl": BadgeWords(
      grades: ["Uitstekend", "Zeer goed", "Goed"], customerRating: "Klantbeoordeling",
      basedOn: [.one: "Op basis van # beoordeling", .other: "Op basis van # beoordelingen"]),
    "pl": BadgeWords(
      grades: ["Znakomicie", "Bardzo dobrze", "Dobrze"], customerRating: "Ocena klientów",
      basedOn: [.other: "Na podstawie # opinii"]),
    "ru": BadgeWords(
      grades: ["Отлично", "Очень хорошо", "Хорошо"], customerRating: "Оценка клиентов",
      basedOn: [.one: "На основе # отзыва", .other: "На основе # отзывов"]),
    "tr": BadgeWords(
      grades: ["Mükemmel", "Çok iyi", "İyi"], customerRating: "Müşteri puanı",
      basedOn: [.other: "# değerlendirmeye göre"]),
    "ar": BadgeWords(
      grades: ["ممتاز", "جيد جدًا", "جيد"], customerRating: "تقييم العملاء",
      basedOn: [
        .one: "بناءً على مراجعة واحدة", .two: "بناءً على مراجعتين", .few: "بناءً على # مراجعات",
        .other: "بناءً على # مراجعة",
      ]),
    "he": BadgeWords(
      grades: ["מצוין", "טוב מאוד", "טוב"], customerRating: "דירוג לקוחות",
      basedOn: [.one: "על סמך ביקורת אחת", .other: "על סמך # ביקורות"]),
    "hi": BadgeWords(
      grades: ["उत्कृष्ट", "बहुत अच्छा", "अच्छा"], customerRating: "ग्राहक रेटिंग",
      basedOn: [.one: "# समीक्षा के आधार पर", .other: "# समीक्षाओं के आधार पर"]),
    "ja": BadgeWords(
      grades: ["最高", "とても良い", "良い"], customerRating: "お客様の評価",
      basedOn: [.other: "#件のレビューに基づく"]),
    "ko": BadgeWords(
      grades: ["최고", "매우 좋음", "좋음"], customerRating: "고객 평점",
      basedOn: [.other: "리뷰 #개 기준"]),
    "zh": BadgeWords(
      grades: ["极好", "很好", "好"], customerRating: "顾客评分",
      basedOn: [.other: "基于#条评价"]),
    "zh-Hant": BadgeWords(
      grades: ["極好", "很好", "好"], customerRating: "顧客評分",
      basedOn: [.other: "根據#則評論"]),
  ]
}
