type: string
enum: [monthly, yearly]
description: {ja: レポートの種類, en: Kind}
