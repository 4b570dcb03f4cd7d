/// The words of status headers and status cells, in each language that the product draws. They are model-written.
enum StatusWords {
  /// As a header, true means public. As a cell, public.
  static let positive = makeSet(
    """
    published publish approved approve accepted active public visible live show shown display displayed enabled validate \
    validated freigegeben veröffentlicht genehmigt sichtbar aktiv öffentlich anzeigen publié publiée approuvé approuvée \
    validé validée actif publicado publicada aprobado aprobada activo activa mostrar aprovado aprovada visível ativo \
    pubblicato pubblicata approvato approvata visibile attivo gepubliceerd goedgekeurd zichtbaar actief opublikowany \
    opublikowana opublikowano zatwierdzony zatwierdzona widoczny widoczna aktywny опубликован опубликовано одобрен \
    одобрено активен видимый yayında yayınlandı onaylandı onaylı aktif görünür منشور معتمد مقبول نشط מפורסם פורסם מאושר \
    פעיל प्रकाशित स्वीकृत सक्रिय 公開 公開済み 公開中 承認 承認済み 表示 공개 승인 승인됨 게시됨 노출 已发布 已發布 已通过 已通過 \
    审核通过 公开 显示 顯示
    """)
  /// Further positive headers, and further public cells.
  static let positiveHeaders = makeSet("approval visibility freigabe sichtbarkeit")
  static let publicCells = makeSet("ok online featured autoapproved autopublished ham")

  /// As a header, true means non-public. As a cell, or a word of one, non-public.
  static let negative = makeSet(
    """
    spam rejected pending hidden hide unpublished deleted trash trashed unapproved disapproved declined denied removed \
    archived draft inactive disabled private blocked unmoderated flagged reported suspended banned quarantined withdrawn \
    discarded suppressed fake confidential \
    refused invisible abusive abgelehnt ausstehend gelöscht gesperrt unveröffentlicht versteckt ausgeblendet verborgen \
    gemeldet inaktiv entwurf refusé refusée rejeté rejetée supprimé supprimée masqué masquée caché signalé brouillon \
    inactif rechazado rechazada pendiente eliminado eliminada borrado oculto oculta denunciado borrador inactivo pendente \
    rejeitado rejeitada reprovado reprovada excluído removido rascunho inativo rifiutato rifiutata nascosto nascosta \
    eliminato eliminata cancellato segnalato bozza afgewezen afgekeurd verwijderd geweigerd odrzucony odrzucona ukryty \
    ukryta usunięty usunięta oczekujący oczekująca спам отклонен отклонён отклонено скрыт скрыто удален удалён удалено \
    черновик reddedildi gizli silindi beklemede taslak مرفوض مخفي محذوف معلق ספאם נדחה מוסתר נמחק ממתין स्पैम अस्वीकृत छिपा \
    हटाया लंबित 非公開 非表示 削除 却下 保留 承認待ち 未承認 下書き スパム 비공개 숨김 삭제 삭제됨 거부 거부됨 대기 스팸 隐藏 隱藏 删除 \
    刪除 已删除 拒绝 拒絕 待审核 待審核 未通过 未通過 未发布 垃圾
    """)
  static let nonPublicCells = makeSet(
    """
    reject onlyme hold onhold waiting awaiting submitted escalated offline junk unlisted inmoderation inreview underreview needsreview \
    attente attesa afwachting модерации
    """)

  static let neutralHeaders = makeSet(
    """
    status state moderation moderated publication curated zustand statut état etat estado estatus stato situação staat \
    stan статус состояние durum الحالة حالة סטטוס מצב स्थिति ステータス 状態 상태 状态 狀態 审核状态
    """)
  /// The words that a status header may have beside its status word.
  static let headerFillers = makeSet(
    "is was has been as marked mod post flag id code data attributes fields properties node meta of de du del yn")
  /// A header with one of these may be a status, though it is none by itself.
  static let consentHeaders = makeSet(
    "consent permission permissions einwilligung consentement consentimiento consenso")
  /// A header with a word of each of these asks for consent, as "May we use your comments" does.
  static let consentRequests = makeSet(
    """
    we wir nous may ok okay allow allowed agree agreed happy willing authorize authorise authorized authorised dürfen darf \
    einverstanden pouvons autorisez autorise podemos autoriza autorizo possiamo autorizzo mogen
    """)
  static let consentActions = makeSet(
    """
    use used using share shared sharing quote quoted post posted feature testimonial testimonials verwenden nutzen \
    veröffentlichen utiliser publier usar utilizar publicar usare utilizzare pubblicare gebruiken publiceren
    """)
  /// A column with one of these in its header holds labels, one of which may hide a review.
  static let labelHeaders = makeSet("tag tags labels flags")
  /// These whole headers, in their folded form, may be a status too.
  static let suspectHeaders = makeSet(
    "del isdel delflag internal isinternal internalonly optin optedin optout optedout oktoshare oktopublish")
  /// A column with one of these in its header does not decide whether a review is public.
  static let harmlessHeaders = makeSet(
    """
    recommend recommends recommended recommendation featured pinned incentivized incentivised edited translated spoiler \
    spoilers rewatch liked stock availability payment shipping billing delivery marital employment read
    """)
  static let harmlessTokens: Set<Token> = [.verified, .reply, .picture, .helpful, .product, .attribute]

  /// The other words of a phrase such as "Marked as hidden" or "Removed by admin".
  static let phraseWords = makeSet(
    "marked as by admin moderator user customer client staff not yet review awaiting on hold in under needs auto en")
  static let negations = makeSet("not non no nicht pas não nao niet nie не değil غير לא नहीं")
  static let trueCells = makeSet(
    """
    true 1 1.0 yes y t on ✓ ✔ wahr ja vrai oui verdadero sí si sim verdadeiro vero sì waar tak prawda да истина evet نعم כן \
    हाँ हां はい 예 네 是
    """)
  static let falseCells = makeSet(
    "false 0 0.0 no n f off falsch nein faux non falso não nao nee onwaar nie fałsz нет ложь hayır لا לא नहीं いいえ 아니요 아니오 否"
  )
}
