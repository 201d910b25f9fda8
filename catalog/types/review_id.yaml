type: integer
minimum: 1
brief: true
description: {ja: 口コミ ID, en: Review id}
