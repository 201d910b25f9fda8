type: object
required: [value, percent]
properties:
  value: {type: integer, description: {ja: 今期から前期を引いた値, en: This period less the previous one}}
  percent: {type: number, nullable: true, description: {ja: 増減率（%、小数 1 桁）。前期が 0 なら null, en: The change in percent to one decimal; null on a zero base}}
