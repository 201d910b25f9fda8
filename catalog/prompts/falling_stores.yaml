name: falling_stores
title: {ja: 実績が落ちた店舗, en: Stores that fell}
description: {ja: 前年より実績が落ちた店舗を調べます。, en: Finds the stores whose results fell most on last year.}
arguments:
  - name: metric
    description: {ja: 調べる指標, en: What to measure}
    default: {ja: 電話の件数, en: phone calls}
  - name: period
    description: {ja: 対象の期間, en: The period}
    default: {ja: 先月, en: last month}
text:
  ja: >-
    {period}の{metric}が前年より最も落ちた 10 店舗を教えてください。
    location_compare を 1 回（against は previous_year、top は 10）呼び、今期・前年・増減を表にしてください。
    データの遅れで期間が短縮された場合は、実際に比較した期間と、lagging の店舗も添えてください。
  en: >-
    Which ten stores' {metric} fell most in {period}, year on year?
    Call location_compare once, with against previous_year and top 10, and tabulate both values and the change.
    If lagging data shortened the period, say which days were compared, and name the stores in lagging.
tools: [location.compare]
