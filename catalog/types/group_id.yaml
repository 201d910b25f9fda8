type: integer
minimum: 1
description: {ja: 店舗グループ ID, en: Group id}
