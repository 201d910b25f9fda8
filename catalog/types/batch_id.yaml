type: string
pattern: "^[0-9A-Za-z_-]{1,64}$"
description: {ja: バッチ ID, en: Batch id}
