name: compare_results
title: {ja: 実績の比較, en: Compare results}
description: {ja: 店舗・グループ・アカウントごとの実績を表にします。, en: "Tabulates the results of each store, group or account."}
arguments:
  - name: period
    description: {ja: 対象の期間, en: The period}
    default: {ja: 先月, en: last month}
  - name: unit
    description: {ja: 比べる単位（店舗、グループ、アカウント、月）, en: "What to compare: store, group, account or month"}
    default: {ja: 店舗, en: store}
text:
  ja: >-
    {period}の実績を{unit}ごとに比べてください。
    location_metrics を by と limit 100 で呼んでください。アカウントごとの場合は all_accounts を true にします。
    大きく伸びたものと落ちたものを示し、lagging の店舗があれば添えてください。
  en: >-
    Compare the results of {period} by {unit}.
    Call location_metrics with that by and limit 100, and with all_accounts true to compare accounts.
    Point out the largest rises and falls, and name any stores in lagging.
tools: [location.metrics]
