name: needs_attention
title: {ja: 対応が必要な店舗, en: What needs attention}
description: {ja: 情報の不足、古い投稿や写真、Google による変更などを点検します。, en: "Checks every store for gaps, old posts and photos, and Google's own edits."}
arguments:
  - name: stores
    description: {ja: 対象の店舗, en: Which stores}
    default: {ja: 全店舗, en: all stores}
text:
  ja: >-
    {stores}のうち、対応が必要な店舗を教えてください。
    location_check を limit 100 で呼んでください。複数のアカウントを管理している場合は all_accounts を true にします。
    まず counts を示し、Google による書き込みの拒否や変更、未返信の低評価がある店舗から順に挙げてください。
  en: >-
    Which of {stores} need attention?
    Call location_check with limit 100, and with all_accounts true if I manage several accounts.
    Give the counts, then the stores, starting with Google's refusals and edits and unanswered low reviews.
tools: [location.check]
