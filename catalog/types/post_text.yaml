type: string
minLength: 1
maxLength: 1500
placeholders: [location]
description: {ja: 本文, en: Text; no phone numbers}
