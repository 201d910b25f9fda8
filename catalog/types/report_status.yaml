type: string
enum: [queued, processing, done, failed]
description: {ja: 作成の状態, en: State}
