type: integer
minimum: 1
brief: true
description: {ja: 店舗グループ ID, en: Group id}
