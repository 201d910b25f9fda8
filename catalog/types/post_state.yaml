type: string
enum: [LIVE, SCHEDULED, RECURRING, PROCESSING, REJECTED]
description: {ja: Google での状態。RECURRING も公開中, en: RECURRING is live too}
