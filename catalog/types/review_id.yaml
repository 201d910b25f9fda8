type: integer
minimum: 1
description: {ja: 口コミ ID, en: Review id}
