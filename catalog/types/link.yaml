type: string
format: uri
pattern: "^https?://"
description: {ja: リンク先の URL, en: Link}
placeholders: [location]
