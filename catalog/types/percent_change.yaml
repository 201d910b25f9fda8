type: number
nullable: true
description: {ja: 両期間にデータのある日での増減率（%、小数 1 桁）。比較できなければ null, en: Change in percent to one decimal over the days that both periods have; null without a base}
