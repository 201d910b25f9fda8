type: object
description: {ja: 期間（両端を含む）, en: Period}
required: [since, until]
properties:
  since: {$ref: first_day}
  until: {$ref: last_day}
