name: shelf.usage.trend
phase: 3
effect: read
scopes: []
about: principal
title: {ja: 利用の推移, en: Usage over time}
does: {ja: 貸出数の推移を返します。, en: Counts loans over time., vi: Đếm lượt mượn theo thời gian.}
use_when: {ja: 期間を比べるときに使います。, en: Use to compare periods.}
backend: GET /shelves/usage
limits:
  period: {max_days: 366, compare: {by: against}}
  rate: {calls: 5, seconds: 3600, alone: true}
  series: step
input:
  type: object
  required: [since, until]
  properties:
    since: {type: string, format: date, description: {ja: 初日, en: First day}}
    until: {type: string, format: date, description: {ja: 最終日, en: Last day}}
    step: {type: string, enum: [day, week], default: day, description: {ja: 単位, en: Step}}
    against: {type: string, enum: [previous_period, previous_year], description: {ja: 比較先, en: Compare with}}
output:
  type: object
  required: [counts]
  properties:
    counts: {type: array, items: {type: integer}, description: {ja: 貸出数, en: Loans in each step}}
examples:
  - title: {ja: 1 週間, en: One week}
    input: {since: 2026-04-01, until: 2026-04-07, step: week}
    output: {counts: [12]}
