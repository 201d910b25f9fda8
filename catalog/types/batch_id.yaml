type: string
pattern: "^[0-9A-Za-z_-]{1,64}$"
brief: true
description: {ja: バッチ ID, en: Batch id}
