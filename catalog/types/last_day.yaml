type: string
format: date
description: {ja: 終了日（この日を含む）, en: Last day}
