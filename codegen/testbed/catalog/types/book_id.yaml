type: integer
minimum: 1
description: {ja: 本の ID, en: Book id}
