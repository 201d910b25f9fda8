type: integer
minimum: 1
description: {ja: 店舗 ID, en: Store id}
