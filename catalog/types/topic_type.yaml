type: string
enum: [STANDARD, EVENT, OFFER]
brief: true
description: {ja: 投稿の種類, en: Kind}
