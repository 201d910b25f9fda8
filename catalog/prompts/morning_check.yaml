name: morning_check
title: {ja: 朝の確認, en: Morning check}
description: {ja: 担当するすべてのアカウントの新しい口コミを確認します。, en: Checks the new reviews of every account that you manage.}
arguments:
  - name: since
    description: {ja: いつからの口コミを見るか, en: From when to count reviews}
    default: {ja: 昨日, en: yesterday}
text:
  ja: >-
    担当するすべてのアカウントについて、{since}以降の口コミを確認してください。
    user_id を付けずに review_summary（group_by は account）を 2 回、すべての口コミと max_rating 2 で呼んでください。
    未返信の低評価があるアカウントを先頭に、対応が必要なものだけを短くまとめてください。
  en: >-
    Check the reviews since {since} in every account that I manage.
    Call review_summary twice with group_by account and no user_id: once for all reviews, once with max_rating 2.
    Report briefly only what needs attention, starting with accounts that have unanswered low reviews.
tools: [review.summary]
