type: string
enum: [queued, processing, done, failed]
brief: true
description: {ja: 作成の状態, en: State}
