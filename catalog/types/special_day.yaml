type: object
required: [date, closed, open, close]
properties:
  date: {type: string, format: date, description: {ja: 日付, en: The day}}
  closed: {type: boolean, description: {ja: 終日休業, en: Closed all day}}
  open: {type: string, format: clock, nullable: true, description: {ja: 開店時刻。休業なら null, en: Opening time; null if closed}}
  close: {type: string, format: clock, nullable: true, description: {ja: 閉店時刻。開店時刻以前なら翌日。休業なら null, en: Closing time; the next day if not after open; null if closed}}
