type: string
enum: [PENDING, APPROVED, REJECTED]
nullable: true
description:
  ja: Google による返信の審査状況。REJECTED は公開されず、未返信として扱います。返信がないか不明なら null
  en: Google's moderation of the reply. A REJECTED one is not public, so the review is unanswered. Null without a reply or if unknown
