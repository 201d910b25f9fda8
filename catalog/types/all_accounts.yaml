type: boolean
description: {ja: 管理する全アカウント, en: All managed accounts}
