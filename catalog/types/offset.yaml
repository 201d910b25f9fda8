type: integer
minimum: 0
description: {ja: 読み飛ばす行数, en: Rows to skip}
