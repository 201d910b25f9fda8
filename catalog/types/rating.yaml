type: integer
minimum: 1
maximum: 5
description: {ja: 星の数, en: Stars}
