type: string
enum: [BOOK, ORDER, SHOP, LEARN_MORE, SIGN_UP, CALL]
brief: true
description: {ja: ボタンの種類, en: Action}
