type: string
description: {ja: 店舗名, en: Store name}
