type: object
description: {ja: 通常の営業時間, en: Weekly opening hours}
required: [periods]
properties:
  periods:
    type: array
    description: {ja: 月曜から順の営業時間帯。記載のない曜日は定休日, en: Open spans from Monday on; a day without one is closed}
    items:
      type: object
      required: [day, open, close]
      properties:
        day: {$ref: weekday}
        open: {type: string, format: clock, description: {ja: 開店時刻, en: Opening time}}
        close: {type: string, format: clock, description: {ja: 閉店時刻。開店時刻以前なら翌日, en: Closing time; the next day if not after open}}
