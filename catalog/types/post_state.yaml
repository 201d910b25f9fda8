type: string
enum: [LIVE, SCHEDULED, PROCESSING, REJECTED]
description: {ja: Google での状態, en: State on Google}
