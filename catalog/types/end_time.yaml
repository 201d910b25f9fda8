type: string
format: date-time
whole_day: end
description: {ja: 終了日時（含む）。日付だけならその日の終わり, en: End; a bare date is its 23:59}
