type: array
items: {type: integer, minimum: 1}
minItems: 1
maxItems: 2000
before: {phase: 5, maxItems: 100}
uniqueItems: true
brief: true
description: {ja: 対象の店舗 ID, en: Store ids}
