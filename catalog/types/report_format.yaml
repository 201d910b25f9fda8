type: string
enum: [html, pdf]
brief: true
description: {ja: ファイル形式, en: File format}
