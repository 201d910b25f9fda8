type: string
format: date
nullable: true
description:
  ja: 対象店舗のデータがある最後の日。Google のデータは数日遅れます。データがなければ null
  en: The latest day with data for these stores, as Google lags by days; null if there is none at all
