type: string
format: clock
overnight_after: open
description: {ja: 閉店時刻。26:00 は翌日の 02:00, en: Closes}
