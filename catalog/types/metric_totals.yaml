type: object
description: {ja: 指定した指標の合計, en: Totals of the metrics asked for}
properties:
  views: {type: integer, description: {ja: 表示回数, en: Profile views}}
  actions_website: {type: integer, description: {ja: ウェブサイトのクリック数, en: Website clicks}}
  actions_phone: {type: integer, description: {ja: 電話の件数, en: Phone calls}}
  actions_directions: {type: integer, description: {ja: ルート検索の件数, en: Direction requests}}
  search_count: {type: integer, description: {ja: 検索での表示回数, en: Appearances in searches}}
