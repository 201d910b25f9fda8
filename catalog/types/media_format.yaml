type: string
enum: [PHOTO, VIDEO]
description: {ja: 写真か動画か, en: Format}
