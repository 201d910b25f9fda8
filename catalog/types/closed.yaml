type: boolean
description: {ja: 終日休業, en: Closed all day}
long_run:
  days: 7
  message:
    ja: 7 日以上の休業は、特別営業時間ではなく「臨時休業」にするよう Google は案内しています。
    en: Google asks that a store closed for seven days or more be marked temporarily closed, instead of given special hours.
