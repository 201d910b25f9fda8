name: rank_drops
title: {ja: 順位が下がった店舗, en: Rank drops}
description: {ja: 検索順位が下がった店舗を、圏外落ちも含めて調べます。, en: "Finds the stores whose search rank fell, drop-outs included."}
arguments:
  - name: period
    description: {ja: 対象の期間, en: The period}
    default: {ja: 先月, en: last month}
text:
  ja: >-
    {period}に検索順位が下がった店舗を教えてください。
    location_compare を 1 回（metric は rank）呼び、trend が fell の店舗をすべて挙げてください。
    圏外に落ちたキーワードのある店舗を、そのキーワードとともに先に示してください。
  en: >-
    Which stores' search rank fell in {period}?
    Call location_compare once with metric rank, and list every store whose trend is fell.
    Put first the stores with a keyword that dropped out of the ranking, and name the keyword.
tools: [location.compare]
