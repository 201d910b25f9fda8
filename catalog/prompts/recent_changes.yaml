name: recent_changes
title: {ja: 変更の振り返り, en: What changed}
description: {ja: AI を通じて行われた変更をまとめます。, en: Sums up the changes made through AI clients.}
arguments:
  - name: period
    description: {ja: 対象の期間, en: The period}
    default: {ja: 昨日, en: yesterday}
text:
  ja: >-
    {period}に行われた変更を教えてください。
    activity_list を呼び、誰が・いつ・何店舗に・何をしたかをまとめ、失敗を含むものは分けて示してください。
    私が頼んだ場合に限り、失敗分は batch_retry でやり直し、誤った変更は activity_undo で元に戻してください。
  en: >-
    What was changed {period}?
    Call activity_list, and say who did what, when, and to how many stores. Point out anything that failed in whole or part.
    Only if I ask, try failures again with batch_retry, or reverse a wrong change with activity_undo.
before:
  phase: 5
  text:
    ja: >-
      {period}に行われた変更を教えてください。
      activity_list を呼び、誰が・いつ・何店舗に・何をしたかをまとめ、失敗を含むものは分けて示してください。
    en: >-
      What was changed {period}?
      Call activity_list, and say who did what, when, and to how many stores. Point out anything that failed in whole or part.
tools: [activity.list]
