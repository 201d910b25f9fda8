type: integer
minimum: 1
brief: true
description: {ja: 店舗 ID, en: Store id}
