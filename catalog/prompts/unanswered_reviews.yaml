name: unanswered_reviews
title: {ja: 未返信の低評価, en: Unanswered low reviews}
description: {ja: 未返信の低評価を店舗ごとに数えます。, en: Counts each store's unanswered low reviews.}
arguments:
  - name: max_rating
    description: {ja: 低評価とする星の数の上限, en: The most stars that count as low}
    default: {ja: "2", en: "2"}
text:
  ja: >-
    星 {max_rating} 以下で未返信の口コミが、全期間で店舗ごとに何件あるか教えてください。
    review_summary を 1 回（group_by は location）呼び、合計と、件数の多い店舗から順に示してください。
  en: >-
    How many reviews of at most {max_rating} stars are unanswered in each store, over all time?
    Call review_summary once with group_by location. Give the total, then the stores from most to fewest.
tools: [review.summary]
