type: string
format: date
brief: true
description: {ja: 終了日（この日を含む）, en: Last day}
