type: string
enum: [html, pdf]
description: {ja: ファイル形式, en: File format}
