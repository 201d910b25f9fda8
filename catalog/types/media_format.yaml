type: string
enum: [PHOTO, VIDEO]
brief: true
description: {ja: 写真か動画か, en: Format}
