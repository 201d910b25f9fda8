type: string
enum: [draft, open, closed]
brief: true
description: {ja: 公開の状態, en: State}
