type: string
format: date
nullable: true
description:
  ja: データのある対象店舗すべてでデータがそろっている最後の日。Google のデータは数日遅れます。データがなければ null
  en: The last day that all these stores have data for, as Google lags by days. Stores without any are ignored; null if none has data
