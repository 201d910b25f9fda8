type: string
format: uri
pattern: "^https://"
description: {ja: Google が取得できる公開 URL, en: Public URL}
placeholders: [location]
