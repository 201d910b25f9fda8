type: object
description: {ja: 特典の内容, en: Coupon}
properties:
  coupon_code: {type: string, single_line: true, placeholders: [location], description: {ja: クーポンコード, en: Code}}
  redeem_online_url: {$ref: link}
  terms_conditions: {type: string, placeholders: [location], description: {ja: 利用条件, en: Terms}}
