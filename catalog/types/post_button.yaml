type: object
description: {ja: ボタン, en: Button}
required: [action_type]
rules:
  - forbids_when: {when: {field: action_type, in: [CALL]}, fields: [url]}
  - requires_when: {when: {field: action_type, in: [BOOK, ORDER, SHOP, LEARN_MORE, SIGN_UP]}, fields: [url]}
properties:
  action_type: {$ref: action_type}
  url: {$ref: link}
