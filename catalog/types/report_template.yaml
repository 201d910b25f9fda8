type: string
enum: [monthly, yearly]
brief: true
description: {ja: レポートの種類, en: Kind}
