type: string
enum: [draft, open, closed]
description: {ja: 公開の状態, en: State}
