type: string
format: date
brief: true
description: {ja: 開始日（この日を含む）, en: First day}
