type: integer
description: {ja: 店舗のアカウント。all_accounts のときのみ, en: The store's account; only with all_accounts}
