type: string
format: date
nullable: true
description:
  ja: データのある最後の日。Google のデータは数日遅れます。これより遅れている店舗は lagging に示します。データがなければ null
  en: The last day with data, as Google lags by days. Stores that are further behind are in lagging. Null if none has data
