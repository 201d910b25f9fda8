type: string
enum: [novel, self, picture-book]
description: {ja: 種類, en: Kind of book}
