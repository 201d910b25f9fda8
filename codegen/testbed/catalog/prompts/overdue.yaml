name: overdue
title: {ja: 延滞の確認, en: Overdue books}
description: {ja: 延滞している本を調べます。, en: Finds books that are overdue.}
arguments:
  - {name: days, description: {ja: 日数, en: Days}, default: {ja: "7", en: "7"}}
text:
  ja: "{days} 日以上延滞している本を挙げてください。"
  en: 'List the books {days} days overdue, as {"id": ...}.'
tools: [book.list]
