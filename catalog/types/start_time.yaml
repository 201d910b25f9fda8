type: string
format: date-time
whole_day: start
description: {ja: 開始日時。日付だけならその日の始め, en: Start; a bare date is its 00:00}
