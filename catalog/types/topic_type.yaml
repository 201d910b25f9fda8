type: string
enum: [STANDARD, EVENT, OFFER]
description: {ja: 投稿の種類, en: Kind}
